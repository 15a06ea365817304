#include "pages/task_chooser.hpp"

#include "common/descriptions.hpp"
#include "common/strings.hpp"
#include "common/widgets.hpp"
#include "experiment/own_methods.hpp"
#include "experiment/typed_tasks.hpp"
#include "support/text.hpp"

#include <QComboBox>

namespace edgewise::ui {
namespace {

/// An opened experiment may have any mixture of tasks, which is then offered too.
void offerTasks(QComboBox& box, const std::vector<std::string>& chosen) {
    box.clear();
    for (const Descriptor& task : descriptors(ComponentKind::Task)) {
        box.addItem(qt(task.title), qt(task.id));
        box.setItemData(box.count() - 1, tipOf(task), Qt::ToolTipRole);
    }
    box.addItem(QObject::tr("Node classification and typed links"),
                qt(nodeClassificationTask) + ", " + qt(typedLinkTask));
    const QString ids = qt(joined(chosen, ", "));
    if (box.findData(ids) < 0) {
        box.addItem(ids, ids);
    }
    box.setCurrentIndex(box.findData(ids));
}

Experiment withTasks(Experiment experiment, std::vector<std::string> tasks) {
    const bool wasTyped = hasTypedTask(experiment);
    experiment.tasks = std::move(tasks);
    if (hasTypedTask(experiment) != wasTyped) {
        experiment.repeats = wasTyped ? Experiment().repeats : usualTypedRepeats(experiment);
        experiment.tune = {false};
    }
    const auto isUnsuited = [&](const MethodChoice& method) {
        return std::ranges::none_of(experiment.tasks, [&](const std::string& task) { return suitsTask(method, task); });
    };
    std::ranges::copy_if(experiment.methods, std::back_inserter(experiment.spareMethods),
                         [&](const MethodChoice& method) { return method.program && isUnsuited(method); });
    std::erase_if(experiment.methods, isUnsuited);
    return experiment;
}

} // namespace

QComboBox* taskChooser(Workspace& workspace) {
    QComboBox* box = comboBox(QObject::tr("Task"));
    offerTasks(*box, workspace.experiment().tasks);
    QObject::connect(&workspace, &Workspace::experimentReplaced, box,
                     [box, &workspace] { offerTasks(*box, workspace.experiment().tasks); });
    QObject::connect(box, &QComboBox::activated, box, [box, &workspace] {
        workspace.replaceExperiment(
            withTasks(workspace.experiment(), pieces(box->currentData().toString().toStdString(), ",")));
    });
    return box;
}

} // namespace edgewise::ui
