/* How much room a widget needs. */
#include "capture/probes/qt/tree.hpp"

#include <QCache>
#include <QLabel>
#include <QLayout>

namespace pw
{
namespace
{

/* What comes so near to its parent's edge is taken to be kept there by the program. */
const int EDGE = 2;
const int MAX_HEIGHTS = 512;

bool isPlacedByHand(const QWidget *widget)
{
    return !widget->testAttribute(Qt::WA_LaidOut) && !widget->objectName().startsWith("qt_") &&
           !widget->inherits("QSizeGrip") && !widget->inherits("QRubberBand") &&
           !widget->inherits("QTabBar") && !widget->inherits("QFocusFrame") &&
           roleOf(widget->parentWidget()) == PW_ROLE_PANEL;
}

/* Lowers `spare` to what `container` can lose before it cuts a widget that no layout moves. */
void limitSpareRoom(const QWidget *container, QSize &spare)
{
    for (const QObject *child : QObjectList(container->children())) {
        const auto *widget = child->isWidgetType() ? static_cast<const QWidget *>(child) : nullptr;
        if (!widget || !widget->isVisible() || widget->isWindow()) {
            continue;
        }
        if (isPlacedByHand(widget)) {
            const QPoint gap = container->rect().bottomRight() - widget->geometry().bottomRight();
            /* What the layout holds, such as a status bar, comes nearer as the container shrinks. */
            const QSize held = container->layout() ? container->layout()->minimumSize() : QSize(0, 0);
            spare =
                spare.boundedTo({qAbs(gap.x()) > EDGE ? qMax(gap.x() - held.width(), 0) : spare.width(),
                                 qAbs(gap.y()) > EDGE ? qMax(gap.y() - held.height(), 0) : spare.height()});
        }
        if (!widget->inherits("QAbstractScrollArea")) {
            limitSpareRoom(widget, spare);
        }
    }
}

} // namespace

QSize leastSizeOf(QWidget *widget)
{
    QSize least = widget->minimumSize();
    /* A window's layout sets its limit, unless the program has chosen another. */
    if (!widget->isWindow() || !widget->layout()) {
        least = least.expandedTo(widget->minimumSizeHint());
    }
    if (widget->isWindow() && !widget->inherits("QAbstractScrollArea")) {
        QSize spare = widget->size();
        limitSpareRoom(widget, spare);
        least = least.expandedTo(widget->size() - spare);
    }
    return least.boundedTo(widget->maximumSize());
}

int heightLackedBy(const QLabel *label)
{
    if (!label->wordWrap()) {
        return label->sizeHint().height() - label->height();
    }
    /* Asking lays a rich text out twice, and has it drawn again. */
    static auto &heights = *new QCache<QString, int>(MAX_HEIGHTS);
    const QString key = QString("%1 %2 %3 %4")
                            .arg(handleOf(label))
                            .arg(label->width())
                            .arg(label->sizeHint().height())
                            .arg(qHash(label->text()) ^ qHash(label->font()));
    if (!heights.contains(key)) {
        heights.insert(key, new int(label->heightForWidth(label->width())));
    }
    return *heights.object(key) - label->height();
}

} // namespace pw
