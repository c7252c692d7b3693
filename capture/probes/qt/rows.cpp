/* The rows and headers of item views. Only those in view are read, since a model can be of any size. */
#include "capture/probes/qt/tree.hpp"

#include <QComboBox>
#include <QHeaderView>
#include <QListView>
#include <QScrollBar>
#include <QStyleOption>
#include <QTableView>
#include <QTreeView>

namespace pw
{
namespace
{

const int MAX_CELLS = 4000;
const int MAX_CHOICES = 2000;
/* After so many items of a list in a row that are out of view, no more are looked at. */
const int MAX_MISSES = 64;
/* The first item in view is looked for at points this far apart. */
const int PROBE_STEP = 12;
const quint64 CHECK_KEY = quint64(1) << 39U;

/* A click elsewhere in a cell only selects it. */
void addCheck(Tree &tree, const QAbstractItemView *view, const QModelIndex &index, const Node &cell,
              quint64 key)
{
    QStyleOptionViewItem option;
    option.initFrom(view);
    option.rect = view->visualRect(index);
    option.features = QStyleOptionViewItem::HasCheckIndicator;
    const QRect area = view->style()->subElementRect(QStyle::SE_ItemViewItemCheckIndicator, &option, view);
    Node &check = tree.addPart(view->viewport(), tree.last(), PW_ROLE_CHECKBOX, area, key | CHECK_KEY);
    check.name = cell.name;
    check.flags |= cell.flags & (PW_WIDGET_CHECKABLE | PW_WIDGET_CHECKED);
    check.row = cell.row;
}

Node &addCell(Tree &tree, const QAbstractItemView *view, int number, PwRole role, const QModelIndex &index,
              QPoint place)
{
    const quint64 key = quint64(place.y()) * 256 + quint64(place.x()) % 256;
    Node &cell = tree.addPart(view->viewport(), number, role, view->visualRect(index), key);
    cell.row = place.y();
    cell.column = place.x();
    cell.name = index.data(Qt::AccessibleTextRole).toString();
    cell.value = index.data(Qt::DisplayRole).toString().left(PW_STATE_MAX_TEXT);
    cell.name = cell.name.isEmpty() ? std::exchange(cell.value, QString()) : cell.name;
    const QVariant check = index.data(Qt::CheckStateRole);
    cell.set(PW_WIDGET_ENABLED, view->isEnabled() && index.flags().testFlag(Qt::ItemIsEnabled));
    cell.set(PW_WIDGET_CHECKABLE, check.isValid());
    cell.set(PW_WIDGET_CHECKED, check.toInt() == Qt::Checked);
    cell.set(PW_WIDGET_SELECTED, view->selectionModel() && view->selectionModel()->isSelected(index));
    if (check.isValid() && index.flags().testFlag(Qt::ItemIsUserCheckable) && role != PW_ROLE_MENUITEM) {
        addCheck(tree, view, index, cell, key);
    }
    return cell;
}

/* The sections in view: each one's logical index, and its place among those that are not hidden. */
std::vector<std::pair<int, int>> sectionsInView(const QHeaderView *header, int length)
{
    std::vector<std::pair<int, int>> sections;
    const bool mirrored = header->orientation() == Qt::Horizontal && header->isRightToLeft();
    const int first = qMax(header->visualIndexAt(mirrored ? length - 1 : 0), 0);
    int place = first;
    for (int i = 0; i < first && header->sectionsHidden(); i++) {
        place -= int(header->isSectionHidden(header->logicalIndex(i)));
    }
    for (int visual = first; visual < header->count(); visual++) {
        const int section = header->logicalIndex(visual);
        if (header->isSectionHidden(section)) {
            continue;
        }
        if (header->sectionPosition(section) - header->offset() >= length) {
            break;
        }
        sections.emplace_back(section, place++);
    }
    return sections;
}

void visitTable(Tree &tree, const QTableView *view, int number)
{
    const auto columns = sectionsInView(view->horizontalHeader(), view->viewport()->width());
    for (const auto &[row, y] : sectionsInView(view->verticalHeader(), view->viewport()->height())) {
        for (const auto &[column, x] : columns) {
            const QModelIndex index = view->model()->index(row, column, view->rootIndex());
            const bool spans = view->rowSpan(row, column) > 1 || view->columnSpan(row, column) > 1;
            /* A span is one cell: that at its start. */
            if (index.isValid() && tree.last() - number < MAX_CELLS &&
                (!spans || view->indexAt(view->visualRect(index).center()) == index)) {
                addCell(tree, view, number, PW_ROLE_CELL, index, {x, y});
            }
        }
    }
    tree.nodes[number].rows = view->verticalHeader()->count() - view->verticalHeader()->hiddenSectionCount();
}

void addTreeRow(Tree &tree, const QTreeView *view, int number, const QModelIndex &start, int row,
                const std::vector<std::pair<int, int>> &columns)
{
    const bool spans = view->isFirstColumnSpanned(start.row(), start.parent());
    for (const auto &[column, x] : columns) {
        const QModelIndex index = start.sibling(start.row(), column);
        if (!index.isValid() || (spans && column > 0)) {
            continue;
        }
        Node &cell = addCell(tree, view, number, PW_ROLE_CELL, index, {x, row});
        if (x == 0 && view->itemsExpandable() && view->model()->hasChildren(start)) {
            cell.flags |= PW_WIDGET_EXPANDABLE | (view->isExpanded(start) ? PW_WIDGET_EXPANDED : 0);
        }
    }
}

void visitTree(Tree &tree, const QTreeView *view, int number)
{
    const QRect room = view->viewport()->rect();
    const auto columns = sectionsInView(view->header(), room.width());
    const QModelIndex top = view->indexAt({view->isRightToLeft() ? room.right() - 1 : 1, 0});
    /* Only its scroll bar knows how many rows a tree has open, without a walk over them all. */
    const QScrollBar *bar = view->verticalScrollBar();
    const int unit = view->verticalScrollMode() == QAbstractItemView::ScrollPerItem
                         ? 1
                         : qMax(view->visualRect(top).height(), 1);
    int row = bar->value() / unit;
    for (QModelIndex index = top; index.isValid() && tree.last() - number < MAX_CELLS;
         index = view->indexBelow(index)) {
        if (view->visualRect(index.sibling(index.row(), top.column())).top() > room.bottom()) {
            break;
        }
        addTreeRow(tree, view, number, index.sibling(index.row(), 0), row++, columns);
    }
    tree.nodes[number].rows = qMax(row, bar->maximum() > 0 ? (bar->maximum() + bar->pageStep()) / unit : 0);
}

int someRowInView(const QAbstractItemView *view)
{
    const QRect room = view->viewport()->rect();
    for (int y = 2; y < qMin(room.height(), 16 * PROBE_STEP); y += PROBE_STEP) {
        for (int x = 2; x < room.width(); x += PROBE_STEP) {
            if (const QModelIndex index = view->indexAt({x, y}); index.isValid()) {
                return index.row();
            }
        }
    }
    return 0;
}

void visitList(Tree &tree, const QAbstractItemView *view, int number)
{
    const auto *list = qobject_cast<const QListView *>(view);
    const int count = tree.nodes[number].rows = view->model()->rowCount(view->rootIndex());
    int misses = 0;
    const int first = count > MAX_MISSES ? qMax(someRowInView(view) - MAX_MISSES / 2, 0) : 0;
    for (int row = first; row < count && misses < MAX_MISSES && tree.last() - number < MAX_CELLS; row++) {
        const QModelIndex index =
            view->model()->index(row, list ? list->modelColumn() : 0, view->rootIndex());
        if (view->visualRect(index).intersects(view->viewport()->rect())) {
            addCell(tree, view, number, PW_ROLE_LISTITEM, index, {0, row});
            misses = 0;
        } else if (!list || !list->isRowHidden(row)) {
            misses++;
        }
    }
}

} // namespace

void visitRows(Tree &tree, QAbstractItemView *view, int number)
{
    if (!view->model() || view->inherits("QColumnView")) {
        return;
    }
    if (const auto *table = qobject_cast<QTableView *>(view)) {
        visitTable(tree, table, number);
    } else if (const auto *branches = qobject_cast<QTreeView *>(view)) {
        visitTree(tree, branches, number);
    } else {
        visitList(tree, view, number);
    }
}

void visitSections(Tree &tree, QHeaderView *header, int number)
{
    if (header->orientation() != Qt::Horizontal || !header->model()) {
        return;
    }
    for (const auto &[section, place] : sectionsInView(header, header->viewport()->width())) {
        const QRect area(header->sectionViewportPosition(section), 0, header->sectionSize(section),
                         header->height());
        Node &node = tree.addPart(header->viewport(), number, PW_ROLE_HEADER, area, section);
        node.name = header->model()->headerData(section, Qt::Horizontal).toString();
        node.tooltip =
            plainText(header->model()->headerData(section, Qt::Horizontal, Qt::ToolTipRole).toString());
        node.column = place;
    }
    tree.visitChildren(header, number);
}

bool visitChoices(Tree &tree, QWidget *popup, int number)
{
    const auto *combo =
        popup->inherits("QComboBoxPrivateContainer") ? qobject_cast<QComboBox *>(popup->parent()) : nullptr;
    const auto *view = combo ? qobject_cast<QListView *>(combo->view()) : nullptr;
    const int count = view && view->model() ? view->model()->rowCount(view->rootIndex()) : 0;
    if (count == 0 || count > MAX_CHOICES) {
        return false;
    }
    for (int row = 0; row < count; row++) {
        const QModelIndex index = view->model()->index(row, view->modelColumn(), view->rootIndex());
        /* This is how a combo box marks its separators. */
        if (!view->isRowHidden(row) && index.data(Qt::AccessibleDescriptionRole).toString() != "separator") {
            addCell(tree, view, number, PW_ROLE_MENUITEM, index, {0, row});
        }
    }
    if (view->verticalScrollBar()->maximum() > 0) {
        tree.nodes[number].flags |= PW_WIDGET_SCROLLS_Y;
        tree.nodes[number].traits |= PW_TRAIT_PANS_Y;
    }
    return true;
}

} // namespace pw
