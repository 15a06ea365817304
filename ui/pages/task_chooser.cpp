#include "pages/task_chooser.hpp"

#include "common/descriptions.hpp"
#include "common/strings.hpp"
#include "common/widgets.hpp"
#include "experiment/own_methods.hpp"
#include "experiment/typed_tasks.hpp"
#include "support/text.hpp"

#include <QComboBox>

#include <set>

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

/// Methods that the tasks cannot use keep their settings as spares. `setAside` has their ids until a task takes them
/// back.
Experiment withTasks(Experiment experiment, std::vector<std::string> tasks, std::set<std::string>& setAside) {
    const bool wasTyped = hasTypedTask(experiment);
    experiment.tasks = std::move(tasks);
    if (hasTypedTask(experiment) != wasTyped) {
        experiment.repeats = wasTyped ? Experiment().repeats : usualTypedRepeats(experiment);
        experiment.tune = {false};
    }
    const auto isUnsuited = [&](const MethodChoice& method) {
        return std::ranges::none_of(experiment.tasks, [&](const std::string& task) { return suitsTask(method, task); });
    };
    const auto returns = [&](const MethodChoice& method) {
        return setAside.contains(method.id) && !isUnsuited(method);
    };
    std::ranges::copy_if(experiment.spareMethods, std::back_inserter(experiment.methods), returns);
    std::erase_if(experiment.spareMethods, returns);
    for (const MethodChoice& method : experiment.methods) {
        if (isUnsuited(method)) {
            experiment.spareMethods.push_back(method);
            setAside.insert(method.id);
        } else {
            setAside.erase(method.id);
        }
    }
    std::erase_if(experiment.methods, isUnsuited);
    return experiment;
}

} // namespace

QComboBox* taskChooser(Workspace& workspace) {
    QComboBox* box = comboBox(QObject::tr("Task"));
    offerTasks(*box, workspace.experiment().tasks);
    QObject::connect(&workspace, &Workspace::experimentReplaced, box,
                     [box, &workspace] { offerTasks(*box, workspace.experiment().tasks); });
    QObject::connect(box, &QComboBox::activated, box, [box, &workspace, setAside = std::set<std::string>()]() mutable {
        workspace.replaceExperiment(
            withTasks(workspace.experiment(), pieces(box->currentData().toString().toStdString(), ","), setAside));
    });
    return box;
}

QWidget* typesNote(Workspace& workspace) {
    QLabel* note = paragraph(QObject::tr("This task sets a network's types aside. To use them, choose node "
                                         "classification or typed link prediction."),
                             "note");
    note->setObjectName("TypesNote");
    const auto update = [note, &workspace] {
        const auto isTickedAndTyped = [&](const DatasetPointer& dataset) {
            return dataset->typed && std::ranges::any_of(workspace.experiment().networks,
                                                         [&](const auto& entry) { return refersTo(entry, *dataset); });
        };
        note->setVisible(!hasTypedTask(workspace.experiment()) &&
                         std::ranges::any_of(workspace.inputs().datasets, isTickedAndTyped));
    };
    note->hide();
    for (const auto signal :
         {&Workspace::experimentChanged, &Workspace::experimentReplaced, &Workspace::inputsChanged}) {
        QObject::connect(&workspace, signal, note, update);
    }
    return note;
}

} // namespace edgewise::ui
