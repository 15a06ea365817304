// The methods by family, to be ticked, beside the explanation and parameters of the current one.
#pragma once

#include "models/workspace.hpp"

#include <QWidget>

class QBoxLayout;
class QTreeWidget;
class QTreeWidgetItem;

namespace edgewise::ui {

class MethodPicker : public QWidget {
public:
    explicit MethodPicker(Workspace& workspace);

private:
    using Variants = std::vector<MethodChoice>;

    /// Each set of parameters with which the method is chosen, or was before it was unticked. Never empty.
    [[nodiscard]] Variants variantsOf(const std::string& id) const;
    /// Puts these in place of the method's choices in the experiment, and leaves all others as they are.
    void choose(const std::string& id, const Variants& variants);

    /// Puts `method` in place of the first variant of `former`, whose others take its name and program too.
    void takeOwn(const std::string& former, const MethodChoice& method);
    void editOwn(const MethodChoice& method);
    void showOwn(const MethodChoice& method, std::size_t variant);

    void listMethods();
    void showTicks();
    void takeTick(QTreeWidgetItem* item);
    void showDetails(std::size_t variant = 0);
    void showParameters(const Descriptor& method, std::size_t variant);

    Workspace& workspace_;
    QTreeWidget* tree_;
    QBoxLayout* details_;
    std::map<std::string, Variants> unticked_;
    /// The experiment's, as the details last showed them.
    std::vector<int> dimensions_;
    std::vector<bool> tune_;
    bool showing_ = false;
};

} // namespace edgewise::ui
