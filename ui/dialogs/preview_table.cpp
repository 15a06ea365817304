#include "dialogs/preview_table.hpp"

#include "common/strings.hpp"
#include "common/widgets.hpp"

#include <QComboBox>
#include <QHeaderView>

namespace edgewise::ui {

PreviewTable::PreviewTable(std::function<void(const Settings&)> onRoles) : onRoles_(std::move(onRoles)) {
    setObjectName("Preview");
    setAccessibleName(tr("The first rows of the file"));
    setEditTriggers(NoEditTriggers);
    setSelectionMode(NoSelection);
    setTabKeyNavigation(false);
    setShowGrid(false);
    setWordWrap(false);
    setCornerButtonEnabled(false);
    setHorizontalScrollMode(ScrollPerPixel);
    horizontalHeader()->hide();
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
}

void PreviewTable::setPreview(ImportPreview preview, bool withRoles) {
    preview_ = std::move(preview);
    int width = 0;
    for (const PreviewRow& line : preview_.rows) {
        width = std::max(width, static_cast<int>(line.fields.size()));
    }
    clearSpans();
    setRowCount(1); // the lists stay, and so does the focus on one
    setRowCount(1 + static_cast<int>(preview_.rows.size()));
    setColumnCount(1 + width); // the first has the lines' numbers
    setColumnWidth(0, 44);
    setRowHidden(0, !withRoles);
    setRowHeight(0, fontMetrics().height() + 20);
    int place = 0;
    std::vector<int> widths(width, withRoles ? 104 : 48);
    for (const PreviewRow& line : preview_.rows) {
        auto* number = new QTableWidgetItem(QString::number(line.line));
        number->setForeground(theme().muted);
        number->setToolTip(tr("Line %1").arg(line.line));
        setItem(++place, 0, number);
        const bool spans = line.skipped && line.fields.size() == 1 && width > 1;
        for (int index = 0; index < std::ssize(line.fields); ++index) {
            auto* cell = new QTableWidgetItem(qt(line.fields[index]).replace('\t', "    "));
            const std::size_t at = index;
            const bool used = !withRoles || at == preview_.source || at == preview_.target || at == preview_.time;
            QFont face = font();
            face.setItalic(line.skipped);
            cell->setFont(face);
            cell->setForeground(line.skipped || (!used && preview_.source) ? theme().muted : theme().text);
            cell->setToolTip(plainTip(line.skipped ? tr("Not read as data: %1").arg(cell->text()) : cell->text()));
            setItem(place, 1 + index, cell);
            const int needed = spans ? 0 : fontMetrics().horizontalAdvance(cell->text()) + 22;
            widths[index] = std::max(widths[index], width == 1 ? needed : std::min(needed, 180));
        }
        if (spans) {
            setSpan(place, 1, 1, width);
        }
    }
    for (int index = 0; index < width; ++index) {
        setColumnWidth(1 + index, widths[index]);
    }
    horizontalHeader()->setStretchLastSection(width == 1);
    showRoles();
}

void PreviewTable::showRoles() {
    for (int index = 0; index + 1 < columnCount(); ++index) {
        if (cellWidget(0, 1 + index) == nullptr) {
            QComboBox* list = comboBox(tr("Role of column %1").arg(index + 1));
            list->addItems({tr("Not used"), tr("Source"), tr("Target"), tr("Time")});
            connect(list, &QComboBox::activated, this, [this, index](int role) { assign(index, Role(role)); });
            setCellWidget(0, 1 + index, holder(ui::column({list})));
        }
        const std::size_t at = index;
        auto* list = cellWidget(0, 1 + index)->findChild<QComboBox*>();
        list->setCurrentIndex(at == preview_.source   ? Source
                              : at == preview_.target ? Target
                              : at == preview_.time   ? Time
                                                      : Unused);
        QFont face = font();
        face.setWeight(list->currentIndex() == Unused ? QFont::Normal : QFont::DemiBold);
        list->setFont(face);
    }
}

/// The two ends trade places. An end that loses its column otherwise moves to the first free one.
void PreviewTable::assign(std::size_t index, Role role) {
    std::array<std::optional<std::size_t>, 4> places{std::nullopt, preview_.source, preview_.target, preview_.time};
    const auto former = Role((std::ranges::find(places, index) - places.begin()) % 4);
    const bool isEnd = role == Source || role == Target;
    places[former] = isEnd && former != Time ? places[role] : std::nullopt;
    places[role] = index;
    for (std::size_t other = 0; (former == Source || former == Target) && !places[former]; ++other) {
        if (other + 1 == static_cast<std::size_t>(columnCount())) {
            return showRoles();
        }
        if (std::ranges::count(places, other) == 0) {
            places[former] = other;
        }
    }
    const auto number = [&](Role of) { return places[of] ? std::to_string(*places[of] + 1) : ""; };
    onRoles_({{"source-column", number(Source)},
              {"target-column", number(Target)},
              {"time-column", places[Time] || !preview_.source ? number(Time) : "none"}});
}

} // namespace edgewise::ui
