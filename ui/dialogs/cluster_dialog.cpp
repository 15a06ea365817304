#include "dialogs/cluster_dialog.hpp"

#include "common/widgets.hpp"
#include "dialogs/parameter_form.hpp"
#include "models/run_controller.hpp"

#include <QComboBox>
#include <QDialog>
#include <QLineEdit>

namespace edgewise::ui {

void showClusterDialog(QWidget* parent, RunController& runner) {
    auto* dialog = new QDialog(parent->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Where jobs run"));
    QComboBox* place = comboBox(QObject::tr("Jobs run"));
    place->addItems({QObject::tr("On this computer"), QObject::tr("On a Slurm cluster")});
    place->setCurrentIndex(runner.cluster().isChosen ? 1 : 0);
    place->setMinimumWidth(200);
    auto* form = new ParameterForm(slurmFields(), runner.cluster().settings);
    for (QLineEdit* field : form->findChildren<QLineEdit*>()) {
        field->setFixedWidth(240); // room for a path
    }
    QLabel* objection = paragraph({}, "problem");
    objection->setObjectName("Objection");
    QLabel* advice = paragraph(QObject::tr("Edgewise must run where Slurm's commands do, as on a login node. You can "
                                           "disconnect from a run, and collect its results later."),
                               "caption");
    setPageLayout(
        dialog,
        column({row({label(QObject::tr("Jobs run"), "heading"), place, {}}),
                {card(column({advice, form, {}})), 1},
                row({{objection, 100}, {}, button(QObject::tr("Close"), {}, [dialog] { dialog->accept(); })})}));

    const auto take = [=, &runner] {
        runner.setCluster({place->currentIndex() == 1, form->settings()});
        form->setEnabled(place->currentIndex() == 1);
        objection->setText(runner.clusterObjection());
        objection->setHidden(objection->text().isEmpty());
    };
    QObject::connect(place, &QComboBox::currentIndexChanged, dialog, take);
    QObject::connect(form, &ParameterForm::edited, dialog, take);
    take();
    dialog->resize(680, 420);
    dialog->open();
}

} // namespace edgewise::ui
