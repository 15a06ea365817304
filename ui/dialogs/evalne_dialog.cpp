#include "dialogs/evalne_dialog.hpp"

#include "common/descriptions.hpp"
#include "common/strings.hpp"
#include "common/widgets.hpp"
#include "support/text.hpp"

#include <QCheckBox>
#include <QDialog>

namespace edgewise::ui {
namespace {

/// Puts a caption under the text of a check box.
constexpr int tickIndent = 26;

QLayout* remarkList(const EvalneSetup& setup) {
    QBoxLayout* list = column({label(QObject::tr("Settings that do not carry over"), "heading")}, 10);
    for (const SettingRemark& remark : setup.remarks) {
        const QString text = capitalised(qt(remark.text)) + '.';
        if (remark.blocks) {
            list->addWidget(paragraph(qt(remark.setting) + '\n' + text, "problem"));
        } else {
            list->addLayout(column({paragraph(qt(remark.setting)), paragraph(text, "caption")}, 0));
        }
    }
    if (!setup.metric.empty() && setup.metric != "auc") {
        const QString advice = QObject::tr("To see it, choose %1 as the value on the Results page.");
        list->addLayout(column({paragraph("SCORES"), paragraph(advice.arg(metricTitle(setup.metric)), "caption")}, 0));
    }
    if (list->count() == 1) {
        list->addWidget(paragraph(QObject::tr("None."), "muted"));
    }
    list->addStretch();
    return list;
}

} // namespace

void reviewEvalne(QWidget* parent, const std::filesystem::path& path, const EvalneSetup& setup,
                  const std::function<void(const Experiment&)>& then) {
    auto* dialog = new QDialog(parent->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("From EvalNE"));

    QBoxLayout* cards = row({{scrollingCard(remarkList(setup)), 1}});
    QBoxLayout* offers = column({label(QObject::tr("Commands that name a built-in method"), "heading")}, 10);
    std::vector<QCheckBox*> ticks;
    for (const BuiltInOffer& offer : setup.offers) {
        auto* tick = ticks.emplace_back(new QCheckBox);
        const QString text = QObject::tr("Run the built-in %1 in place of %2")
                                 .arg(titleOf(ComponentKind::Method, offer.method.id), qt(offer.replaces));
        tick->setText(withoutMnemonics(wrapped(text, tick->font(), 370)));
        tick->setObjectName("Replace " + qt(offer.replaces));
        QLabel* about = paragraph(qt(describe(offer)), "caption");
        about->setIndent(tickIndent);
        offers->addLayout(column({tick, about}, 0));
    }
    offers->addStretch();
    QFrame* offered = scrollingCard(offers);
    cards->addWidget(offered, 1);
    offered->setHidden(ticks.empty());

    QPushButton* open = button(QObject::tr("Open"), {}, [dialog] { dialog->accept(); }, "primary");
    open->setEnabled(!setup.isBlocked());
    open->setDefault(true);
    const Experiment& experiment = setup.experiment;
    const QString summary =
        QObject::tr("%1 of %2 on %3")
            .arg(titleOf(ComponentKind::Task, experiment.tasks.front()),
                 qt(counted(experiment.methods.size(), "method")), qt(counted(experiment.networks.size(), "network")));
    const QString outlook = setup.isBlocked()
                                ? QObject::tr("Change the marked settings in the file, and open it again.")
                                : QObject::tr("It replaces the experiment that is set up. Opening it runs nothing.");
    setPageLayout(
        dialog,
        column({column({paragraph(pathText(path.filename()), "subtitle"), paragraph(summary, "muted")}, 2),
                {cards, 1},
                row({{paragraph(outlook), 1}, button(QObject::tr("Cancel"), {}, [dialog] { dialog->reject(); }), open},
                    8)}));
    QObject::connect(dialog, &QDialog::accepted, parent, [setup, ticks, then] {
        Experiment chosen = setup.experiment;
        for (std::size_t i = 0; i < ticks.size(); ++i) {
            if (ticks[i]->isChecked()) {
                acceptOffer(chosen, setup.offers[i]);
            }
        }
        then(chosen);
    });
    dialog->resize(ticks.empty() ? 620 : 980, 580);
    dialog->open();
}

} // namespace edgewise::ui
