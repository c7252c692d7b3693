/* What kind of widget a QWidget is, and whose. Qt's own classes are known; for any other, QAccessible is
 * asked. */
#include "capture/probes/qt/tree.hpp"

#include <QAbstractButton>
#include <QAccessible>
#include <QAction>
#include <QCoreApplication>
#include <QLabel>

#include <dlfcn.h>
#include <string_view>

namespace pw
{
namespace
{

struct Kind {
    PwRole role = PW_ROLE_OTHER;
    bool stock = false;
    bool foreign = false; /* the class is not Qt's */
};

PwRole roleOfClass(std::string_view name)
{
    static const auto &roles = *new std::unordered_map<std::string_view, PwRole>{
        {"QAbstractButton", PW_ROLE_BUTTON},
        {"QCheckBox", PW_ROLE_CHECKBOX},
        {"QRadioButton", PW_ROLE_RADIO},
        {"QComboBox", PW_ROLE_COMBOBOX},
        {"QLineEdit", PW_ROLE_ENTRY},
        {"QTextEdit", PW_ROLE_ENTRY},
        {"QPlainTextEdit", PW_ROLE_ENTRY},
        {"QAbstractSpinBox", PW_ROLE_ENTRY},
        {"QSpinBox", PW_ROLE_SPINBUTTON},
        {"QDoubleSpinBox", PW_ROLE_SPINBUTTON},
        {"QAbstractSlider", PW_ROLE_SLIDER},
        {"QScrollBar", PW_ROLE_SCROLLBAR},
        {"QProgressBar", PW_ROLE_PROGRESSBAR},
        {"QLabel", PW_ROLE_LABEL},
        {"QLCDNumber", PW_ROLE_LABEL},
        {"QTabWidget", PW_ROLE_TABLIST},
        {"QTabBar", PW_ROLE_TABLIST},
        {"QAbstractItemView", PW_ROLE_LIST},
        {"QTreeView", PW_ROLE_TABLE},
        {"QTableView", PW_ROLE_TABLE},
        {"QHeaderView", PW_ROLE_PANEL},
        {"QScrollArea", PW_ROLE_SCROLLPANE},
        {"QMdiArea", PW_ROLE_SCROLLPANE},
        {"QGraphicsView", PW_ROLE_CANVAS},
        {"QOpenGLWidget", PW_ROLE_CANVAS},
        {"QSplitter", PW_ROLE_SPLITPANE},
        {"QToolBar", PW_ROLE_TOOLBAR},
        {"QToolBarSeparator", PW_ROLE_SEPARATOR},
        {"QStatusBar", PW_ROLE_STATUSBAR},
        {"QMenuBar", PW_ROLE_MENUBAR},
        {"QMenu", PW_ROLE_PANEL},
        {"QGroupBox", PW_ROLE_PANEL},
        {"QDockWidget", PW_ROLE_PANEL},
        {"QMdiSubWindow", PW_ROLE_PANEL},
        {"QMainWindow", PW_ROLE_PANEL},
        {"QDialog", PW_ROLE_PANEL},
        {"QSplitterHandle", PW_ROLE_PANEL},
        {"QSizeGrip", PW_ROLE_PANEL},
    };
    const auto found = roles.find(name);
    return found == roles.end() ? PW_ROLE_OTHER : found->second;
}

/* The dialogs and small buttons that Qt and the KDE Frameworks supply. */
bool isStockClass(std::string_view name)
{
    static const std::string_view names[] = {
        "QFileDialog",
        "QColorDialog",
        "QFontDialog",
        "QAbstractPrintDialog",
        "QPageSetupDialog",
        "QPrintPreviewDialog",
        "QUnicodeControlCharacterMenu",
        "QDockWidgetTitleButton",
        "QToolBarExtension",
        "QTableCornerButton",
        "KAboutApplicationDialog",
        "KAboutPluginDialog",
        "KDEPrivate::KAboutKdeDialog",
        "KDEPrivate::KSwitchLanguageDialog",
        "KBugReport",
        "KCommandBar",
        "KEditToolBar",
        "KShortcutsDialog",
        "KShortcutsEditor",
        "KFontChooser",
        "KFontChooserDialog",
        "KFileWidget",
    };
    return std::find(std::begin(names), std::end(names), name) != std::end(names);
}

/* By name, since some of the classes are in no public header. */
const Kind &kindOf(const QWidget *widget)
{
    static auto &kinds = *new QHash<QByteArray, Kind>;
    const char *name = widget->metaObject()->className();
    const auto known = kinds.constFind(QByteArray::fromRawData(name, int(strlen(name))));
    if (known != kinds.constEnd()) {
        return *known;
    }
    Kind &kind = kinds[name];
    for (const QMetaObject *type = widget->metaObject(); type; type = type->superClass()) {
        kind.role = kind.role == PW_ROLE_OTHER ? roleOfClass(type->className()) : kind.role;
        kind.stock |= isStockClass(type->className());
    }
    Dl_info place = {};
    kind.foreign = !dladdr(name, &place) || !strstr(place.dli_fname, "/libQt");
    return kind;
}

PwRole roleOfUnknown(QWidget *widget)
{
    const auto *frame = qobject_cast<QFrame *>(widget);
    if (frame && (frame->frameShape() == QFrame::HLine || frame->frameShape() == QFrame::VLine)) {
        return PW_ROLE_SEPARATOR;
    }
    const QAccessibleInterface *accessible =
        kindOf(widget).foreign ? QAccessible::queryAccessibleInterface(widget) : nullptr;
    const PwRole role = accessible ? roleOfAccessible(accessible->role()) : PW_ROLE_OTHER;
    if (role != PW_ROLE_OTHER && role != PW_ROLE_PANEL) {
        return role;
    }
    return widget->inherits("QAbstractScrollArea") ? PW_ROLE_CANVAS : PW_ROLE_PANEL;
}

} // namespace

PwRole roleOfAccessible(int role)
{
    static const auto &roles = *new std::unordered_map<int, PwRole>{
        {QAccessible::Button, PW_ROLE_BUTTON},
        {QAccessible::ButtonMenu, PW_ROLE_BUTTON},
        {QAccessible::ButtonDropDown, PW_ROLE_BUTTON},
        {QAccessible::CheckBox, PW_ROLE_CHECKBOX},
        {QAccessible::RadioButton, PW_ROLE_RADIO},
        {QAccessible::ComboBox, PW_ROLE_COMBOBOX},
        {QAccessible::EditableText, PW_ROLE_ENTRY},
        {QAccessible::Terminal, PW_ROLE_ENTRY},
        {QAccessible::StaticText, PW_ROLE_LABEL},
        {QAccessible::Heading, PW_ROLE_LABEL},
        {QAccessible::Link, PW_ROLE_LINK},
        {QAccessible::Graphic, PW_ROLE_ICON},
        {QAccessible::Slider, PW_ROLE_SLIDER},
        {QAccessible::Dial, PW_ROLE_SLIDER},
        {QAccessible::SpinBox, PW_ROLE_SPINBUTTON},
        {QAccessible::ScrollBar, PW_ROLE_SCROLLBAR},
        {QAccessible::ProgressBar, PW_ROLE_PROGRESSBAR},
        {QAccessible::List, PW_ROLE_LIST},
        {QAccessible::ListItem, PW_ROLE_LISTITEM},
        {QAccessible::Table, PW_ROLE_TABLE},
        {QAccessible::Tree, PW_ROLE_TABLE},
        {QAccessible::Cell, PW_ROLE_CELL},
        {QAccessible::TreeItem, PW_ROLE_CELL},
        {QAccessible::ColumnHeader, PW_ROLE_HEADER},
        {QAccessible::PageTabList, PW_ROLE_TABLIST},
        {QAccessible::PageTab, PW_ROLE_TAB},
        {QAccessible::MenuItem, PW_ROLE_MENUITEM},
        {QAccessible::ToolBar, PW_ROLE_TOOLBAR},
        {QAccessible::StatusBar, PW_ROLE_STATUSBAR},
        {QAccessible::Separator, PW_ROLE_SEPARATOR},
        {QAccessible::Canvas, PW_ROLE_CANVAS},
        {QAccessible::Chart, PW_ROLE_CANVAS},
        {QAccessible::Pane, PW_ROLE_PANEL},
        {QAccessible::Grouping, PW_ROLE_PANEL},
    };
    const auto found = roles.find(role);
    return found == roles.end() ? PW_ROLE_OTHER : found->second;
}

PwRole roleOfWindow(const QWidget *window)
{
    switch (window->windowType()) {
    case Qt::Popup:
        return PW_ROLE_POPUP;
    case Qt::ToolTip:
        return PW_ROLE_TOOLTIP;
    case Qt::Dialog:
    case Qt::Sheet:
        return PW_ROLE_DIALOG;
    default:
        return window->inherits("QDialog") && window->parentWidget() ? PW_ROLE_DIALOG : PW_ROLE_WINDOW;
    }
}

PwRole roleOf(QWidget *widget)
{
    const PwRole role = kindOf(widget).role;
    if (role == PW_ROLE_BUTTON && static_cast<QAbstractButton *>(widget)->isCheckable()) {
        return PW_ROLE_TOGGLEBUTTON;
    }
    const auto *label = qobject_cast<QLabel *>(widget);
    if (label && label->text().isEmpty() && (label->movie() || !label->pixmap(Qt::ReturnByValue).isNull())) {
        return PW_ROLE_ICON;
    }
    return role == PW_ROLE_OTHER ? roleOfUnknown(widget) : role;
}

bool isProgramsOwn(const QWidget *widget)
{
    /* A class with no Q_OBJECT goes by the name of its base. */
    const Kind &kind = kindOf(widget);
    return kind.role == PW_ROLE_OTHER && (kind.foreign || widget->metaObject() == &QWidget::staticMetaObject);
}

bool isStock(const QWidget *widget)
{
    const Kind kind = kindOf(widget);
    if (kind.role == PW_ROLE_BUTTON && !kind.foreign) {
        /* The arrows of a row of tabs, a calendar and a full menu bar, and the buttons within a field. */
        const QWidget *parent = widget->parentWidget();
        return kind.stock || widget->objectName() == "qt_menubar_ext_button" ||
               widget->objectName().startsWith("qt_calendar_") || widget->inherits("QLineEditIconButton") ||
               (parent && parent->inherits("QTabBar") &&
                widget->property("arrowType").toInt() != Qt::NoArrow);
    }
    return kind.stock || (widget->inherits("QMessageBox") &&
                          widget->windowTitle() == QCoreApplication::translate("QMessageBox", "About Qt"));
}

bool isStockItem(const QAction *action, const QWidget *menu)
{
    static const char *const captions[] = {"&Undo",
                                           "&Redo",
                                           "Cu&t",
                                           "&Copy",
                                           "&Paste",
                                           "Delete",
                                           "Select All",
                                           "&Step up",
                                           "Step &down",
                                           "&Select All",
                                           "Copy &Link Location"};
    const QWidget *source = menu->parentWidget();
    if (!source || action->parent() != menu) {
        return false;
    }
    source = source->objectName() == "qt_scrollarea_viewport" ? source->parentWidget() : source;
    const PwRole role = kindOf(source).role;
    if (role != PW_ROLE_ENTRY && role != PW_ROLE_LABEL && role != PW_ROLE_SPINBUTTON) {
        return role == PW_ROLE_SCROLLBAR;
    }
    const QString name = withoutMnemonic(action->text().section('\t', 0, 0));
    for (const char *context : {"QLineEdit", "QWidgetTextControl", "QAbstractSpinBox"}) {
        for (const char *caption : captions) {
            if (name == withoutMnemonic(QCoreApplication::translate(context, caption))) {
                return true;
            }
        }
    }
    return false;
}

} // namespace pw
