// The choices that make up a view: its chart, axes, value, way of combining and filters.
#pragma once

#include "analysis/result_table.hpp"

#include <QWidget>

#include <functional>

class QBoxLayout;
class QComboBox;
class QPushButton;

namespace edgewise::ui {

class ViewControls : public QWidget {
    Q_OBJECT

public:
    ViewControls();

    /// The scale and the order, for the page to put beside the figure.
    [[nodiscard]] QWidget* looks() const { return looks_; }
    void showView(const View& view, TablePointer table);

signals:
    void edited(const edgewise::View& view);

private:
    struct Option {
        std::string id;
        QString title;
    };

    using Pick = std::function<void(View&, const std::string& id)>;

    QComboBox* choice(const QString& name, Pick pick);
    QWidget* field(QWidget* control, const QString& caption);
    void edit(const std::function<void(View&)>& change);
    static void offer(QComboBox* box, std::vector<Option> options, const std::string& current);

    void showAxes();
    void showValues();
    void showContrast();
    void showReference();
    void chooseValues();
    void chooseCombinedAxes();
    void chooseFilters();

    View view_;
    TablePointer table_;
    QComboBox* chart_;
    QComboBox* rows_;
    QComboBox* columns_;
    QComboBox* panels_;
    QComboBox* value_;
    QComboBox* combine_;
    QComboBox* contrastAxis_;
    QComboBox* contrastTo_;
    QComboBox* contrastFrom_;
    QComboBox* reference_;
    QComboBox* scale_;
    QComboBox* order_;
    QPushButton* over_;
    QPushButton* filter_;
    QBoxLayout* fields_;
    QWidget* contrast_;
    QWidget* looks_;
};

} // namespace edgewise::ui
