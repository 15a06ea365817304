#include "pages/view_controls.hpp"

#include "analysis/pivot.hpp"
#include "analysis/strata.hpp"
#include "common/strings.hpp"
#include "common/widgets.hpp"
#include "dialogs/tick_popup.hpp"
#include "models/view_data.hpp"
#include "models/view_edits.hpp"
#include "support/text.hpp"

#include <QAbstractItemView>
#include <QComboBox>

#include <algorithm>

namespace edgewise::ui {
namespace {

constexpr const char* severalValues = "*";

template <typename Value>
Value named(const std::string& id) {
    const auto& all = namesOf<Value>();
    return std::find_if(all.begin(), all.end(), [&](const auto& name) { return name.id == id; })->value;
}

bool has(const std::vector<std::string>& list, const std::string& id) {
    return std::find(list.begin(), list.end(), id) != list.end();
}

std::vector<std::string> ticked(const std::vector<TickItem>& items) {
    std::vector<std::string> ids;
    for (const TickItem& item : items) {
        ids.insert(ids.end(), item.on ? 1 : 0, item.id);
    }
    return ids;
}

/// Whether the view's filter on this axis leaves out any level that the table has.
bool narrows(const View& view, const AxisName& name, const ResultTable& table) {
    const auto filter = view.filters.find(name.id);
    const std::vector<Level>& levels = table.levels[name.axis];
    return filter != view.filters.end() && std::any_of(levels.begin(), levels.end(), [&](const Level& level) {
               return !has(filter->second, level.id);
           });
}

/// The axes that the view combines, other than the repeats.
QStringList combinedAxes(const View& view, const ResultTable& table) {
    QStringList names;
    for (const Axis axis : variedAxes(table)) {
        const AxisName& name = nameOf(axis);
        if (!isPlaced(view, name.id) && (axis == ownerOf(axis) || has(view.over, name.id))) {
            names << qt(name.plural);
        }
    }
    return names;
}

} // namespace

ViewControls::ViewControls()
    : chart_(choice(tr("Chart"), [](View& view, const std::string& id) { setChart(view, named<Chart>(id)); })),
      rows_(choice(tr("Rows"), [](View& view, const std::string& id) { placeAxis(view, &View::rows, id); })),
      columns_(choice(tr("Columns"), [](View& view, const std::string& id) { placeAxis(view, &View::columns, id); })),
      panels_(choice(tr("Panels"), [](View& view, const std::string& id) { placeAxis(view, &View::panels, id); })),
      value_(choice(tr("Value"),
                    [this](View& view, const std::string& id) {
                        if (id == severalValues) {
                            chooseValues();
                        } else {
                            view.values = {id};
                        }
                    })),
      combine_(choice(tr("Combine"),
                      [this](View& view, const std::string& id) { setCombine(view, named<Combine>(id), *table_); })),
      contrastAxis_(choice(tr("Difference in"),
                           [this](View& view, const std::string& id) {
                               if (const auto axis = axisNamed(id); axis && id != view.contrast.axis) {
                                   setContrastAxis(view, *axis, *table_);
                               }
                           })),
      contrastTo_(choice(tr("This setting"), [](View& view, const std::string& id) { view.contrast.to = id; })),
      contrastFrom_(
          choice(tr("Minus this setting"), [](View& view, const std::string& id) { view.contrast.from = id; })),
      reference_(choice(tr("Against"), [](View& view, const std::string& id) { view.reference = id; })),
      scale_(choice(tr("Scale"), [](View& view, const std::string& id) { view.scale = named<Scale>(id); })),
      order_(choice(tr("Order"),
                    [](View& view, const std::string& id) {
                        view.order = named<Order>(id);
                        view.orderColumn.clear();
                    })),
      over_(button(
          tr("Over"), {}, [this] { chooseCombinedAxes(); }, "field")),
      filter_(button(
          tr("Filter"), {}, [this] { chooseFilters(); }, "field")),
      fields_(row({}, 6)), contrast_(holder(row({label(tr("Difference in"), "muted"),
                                                 contrastAxis_,
                                                 contrastTo_,
                                                 label(tr("minus"), "muted"),
                                                 contrastFrom_,
                                                 {}},
                                                6))),
      looks_(holder(row({reference_, scale_, order_}, 6))) {
    for (QComboBox* box : {chart_, rows_, columns_, panels_, value_, combine_}) {
        fields_->addWidget(field(box, box->accessibleName()));
    }
    fields_->addWidget(field(over_, tr("Over")));
    fields_->addWidget(field(filter_, tr("Filter")));
    for (QComboBox* box : {contrastAxis_, contrastTo_, contrastFrom_, reference_, scale_, order_}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        box->setMaximumWidth(260);
        box->setToolTip(box->accessibleName());
    }
    setLayout(column({fields_, contrast_}, 6));
}

QComboBox* ViewControls::choice(const QString& name, Pick pick) {
    QComboBox* box = comboBox(name);
    box->setMaxVisibleItems(20);
    connect(box, &QComboBox::activated, this, [this, box, pick = std::move(pick)] {
        edit([&](View& view) { pick(view, box->currentData().toString().toStdString()); });
    });
    return box;
}

QWidget* ViewControls::field(QWidget* control, const QString& caption) {
    control->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    control->setAccessibleName(caption);
    return holder(column({label(caption, "caption"), control}, 2));
}

void ViewControls::edit(const std::function<void(View&)>& change) {
    View view = view_;
    change(view);
    if (view.values != view_.values || view.combine != view_.combine || view.contrast != view_.contrast ||
        view.filters != view_.filters || showsTests(view.chart) != showsTests(view_.chart)) {
        view.title.clear(); // it may no longer be true
    }
    emit edited(view);
}

/// A list that is open stays as it is unless the options differ.
void ViewControls::offer(QComboBox* box, std::vector<Option> options, const std::string& current) {
    if (std::none_of(options.begin(), options.end(), [&](const Option& option) { return option.id == current; })) {
        options.push_back({current, qt(current)});
    }
    bool same = box->count() == std::ssize(options);
    for (int index = 0; same && index < box->count(); ++index) {
        same = box->itemText(index) == options[index].title && box->itemData(index) == qt(options[index].id);
    }
    if (!same) {
        box->clear();
        for (const Option& option : options) {
            box->addItem(option.title, qt(option.id));
        }
        box->view()->setMinimumWidth(std::min(box->view()->sizeHintForColumn(0) + 24, 420));
    }
    box->setCurrentIndex(box->findData(qt(current)));
}

void ViewControls::showView(const View& view, TablePointer table) {
    view_ = view;
    table_ = std::move(table);
    const auto offerAll = [](QComboBox* box, auto current) {
        std::vector<Option> options;
        for (const auto& name : namesOf<decltype(current)>()) {
            options.push_back({name.id, qt(name.title)});
        }
        offer(box, options, nameOf(current).id);
    };
    offerAll(chart_, view.chart);
    offerAll(combine_, view.combine);
    offerAll(scale_, view.scale);
    offerAll(order_, view.order);
    showAxes();
    showValues();
    showContrast();
    showReference();

    const QStringList combined = combinedAxes(view, *table_);
    over_->setText(combined.size() > 1 ? tr("%1 axes").arg(combined.size())
                                       : capitalised(combined.value(0, tr("Repeats"))));
    const auto filters = std::count_if(axisNames().begin(), axisNames().end(),
                                       [&](const AxisName& name) { return narrows(view, name, *table_); }) +
                         (view.only.empty() ? 0 : 1);
    // A filter lists what it keeps, so it also hides whatever is run later.
    const std::size_t hidden = table_->rows.size() - keptRows(*table_, view).size();
    filter_->setText(filters == 0  ? tr("None")
                     : hidden == 0 ? tr("%1 on").arg(filters)
                                   : tr("Hides %1").arg(qt(grouped(hidden))));

    const bool pivots = showsPivot(view.chart);
    const bool numbers = pivots && !showsCurves(view.chart);
    for (QWidget* control : std::initializer_list<QWidget*>{rows_, panels_, over_}) {
        control->parentWidget()->setEnabled(pivots);
    }
    columns_->parentWidget()->setEnabled(pivots && hasColumns(view.chart));
    value_->parentWidget()->setEnabled(numbers && !showsStrata(view.chart));
    combine_->parentWidget()->setEnabled(numbers && !showsTests(view.chart));
    contrast_->setVisible(numbers && !showsTests(view.chart) && view.combine == Combine::Difference);
    reference_->setVisible(view.chart == Chart::Differences);
    scale_->setVisible(numbers && !showsTests(view.chart) && view.chart != Chart::Ranking);
    order_->setVisible(pivots && view.chart != Chart::Ranking && view.chart != Chart::CriticalDifference);

    // The fields share the width by what each must show.
    int index = 0;
    for (const QString& text :
         {chart_->currentText(), rows_->currentText(), columns_->currentText(), panels_->currentText(),
          value_->currentText(), combine_->currentText(), over_->text(), filter_->text()}) {
        fields_->setStretch(index, std::max(fontMetrics().horizontalAdvance(text), 56) + (index < 6 ? 40 : 20));
        ++index;
    }
}

void ViewControls::showAxes() {
    const auto fill = [&](QComboBox* box, const std::string& current) {
        std::vector<Option> options{{"", tr("None")}};
        for (const AxisName& name : axisNames()) {
            if (table_->levels[name.axis].size() > 1 || name.axis == ownerOf(name.axis) || name.id == current) {
                options.push_back({name.id, qt(name.title)});
            }
        }
        offer(box, options, current);
    };
    const bool pivots = showsPivot(view_.chart);
    fill(rows_, pivots ? view_.rows : "");
    fill(columns_, pivots && hasColumns(view_.chart) && view_.columns != view_.panels ? view_.columns : "");
    fill(panels_, pivots ? view_.panels : "");
}

void ViewControls::showValues() {
    std::vector<Option> options;
    for (const Quantity& quantity : quantitiesOf(*table_)) {
        options.push_back({quantity.id, qt(quantity.title)});
    }
    std::vector<std::string> values = view_.values;
    if (showsCurves(view_.chart) || values.empty()) {
        values = {view_.chart == Chart::PrecisionRecall ? "average_precision" : "auc"};
    }
    if (!showsCurves(view_.chart)) {
        values = showsStrata(view_.chart) ? View().values : shownValues(*table_, view_);
    }
    options.push_back({severalValues, values.size() > 1 ? tr("%1 values…").arg(values.size()) : tr("Several…")});
    offer(value_, options, values.size() > 1 ? severalValues : values.front());
}

void ViewControls::showContrast() {
    std::vector<Option> axes;
    std::vector<Option> levels;
    for (const Axis axis : variedAxes(*table_)) {
        axes.push_back({nameOf(axis).id, qt(nameOf(axis).title)});
        for (std::size_t level = 0; view_.combine == Combine::Difference && axes.back().id == view_.contrast.axis &&
                                    level < table_->levels[axis].size();
             ++level) {
            levels.push_back({table_->levels[axis][level].id, qt(table_->levels[axis][level].title)});
        }
    }
    offer(contrastAxis_, axes, view_.contrast.axis);
    offer(contrastTo_, levels, view_.contrast.to);
    offer(contrastFrom_, levels, view_.contrast.from);
}

void ViewControls::showReference() {
    std::vector<Option> options{{"", tr("Against the best")}};
    const auto add = [&](const std::string& id, const std::string& title) {
        options.push_back({id, tr("Against %1").arg(qt(title))});
    };
    for (const Level& method : table_->levels[Axis::Method]) {
        add(method.id, method.title);
    }
    if (std::ranges::count(options, view_.reference, &Option::id) == 0) {
        add(view_.reference, view_.reference);
    }
    offer(reference_, options, view_.reference);
}

void ViewControls::chooseValues() {
    std::vector<TickItem> items;
    for (const Quantity& quantity : quantitiesOf(*table_)) {
        items.push_back({quantity.id, qt(quantity.title), has(view_.values, quantity.id)});
    }
    showTicks(value_, tr("Each value gets panels of its own."), items, [this](const std::vector<TickItem>& now) {
        edit([&](View& view) { view.values = ticked(now).empty() ? view.values : ticked(now); });
    });
}

void ViewControls::chooseCombinedAxes() {
    std::vector<TickItem> items;
    for (const Axis axis : variedAxes(*table_)) {
        const AxisName& name = nameOf(axis);
        if (axis != Axis::Family && axis != Axis::Repeat) {
            items.push_back({name.id, qt(name.title),
                             !isPlaced(view_, name.id) && (axis == ownerOf(axis) || has(view_.over, name.id))});
        }
    }
    const QString hint =
        tr("Repeats are averaged first. Ticked axes are then combined, and all others are kept apart.");
    showTicks(over_, hint, items, [this](const std::vector<TickItem>& now) {
        edit([&](View& view) { setCombinedAxes(view, ticked(now), *table_); });
    });
}

void ViewControls::chooseFilters() {
    std::vector<TickItem> items;
    for (const AxisName& name : axisNames()) {
        const auto filter = view_.filters.find(name.id);
        const bool all = filter == view_.filters.end();
        if (table_->levels[name.axis].size() < 2 && !narrows(view_, name, *table_)) {
            continue;
        }
        TickItem& item = items.emplace_back(TickItem{name.id, qt(name.title)});
        if (name.axis == Axis::Dimension) {
            item.children.push_back({std::string(ownDimension), tr("Each method's default"),
                                     all || has(filter->second, std::string(ownDimension))});
        }
        for (const Level& level : table_->levels[name.axis]) {
            item.children.push_back({level.id, qt(level.title), all || has(filter->second, level.id)});
        }
    }
    if (!view_.only.empty()) {
        items.push_back({"", tr("Only the results that were selected"), true});
    }
    const auto apply = [this, only = view_.only, before = view_.filters,
                        was = items](const std::vector<TickItem>& now) {
        edit([&](View& view) {
            view.filters = before; // an untouched filter may name levels that are still to be run
            for (std::size_t index = 0; index < now.size(); ++index) {
                const TickItem& item = now[index];
                if (item.id.empty()) {
                    view.only = item.on ? only : std::vector<Key>();
                } else if (const auto levels = ticked(item.children); levels != ticked(was[index].children)) {
                    view.filters[item.id] = levels;
                    if (item.on) {
                        view.filters.erase(item.id);
                    }
                }
            }
        });
    };
    showTicks(filter_, tr("Ticked results are shown, and so are those that an axis does not apply to."), items, apply);
}

} // namespace edgewise::ui
