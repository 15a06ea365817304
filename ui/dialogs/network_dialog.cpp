#include "dialogs/network_dialog.hpp"

#include "common/descriptions.hpp"
#include "common/focus_order.hpp"
#include "common/strings.hpp"
#include "common/widgets.hpp"
#include "dialogs/parameter_form.hpp"

#include <QListWidget>

namespace edgewise::ui {

NetworkDialog::NetworkDialog(QWidget* parent, Workspace& workspace, NetworkSource source, DatasetPointer former)
    : QDialog(parent->window()), workspace_(workspace), source_(std::move(source)), former_(std::move(former)),
      title_(paragraph({}, "subtitle")), refusal_(paragraph({}, "problem")), form_(column({}, 10)) {
    setObjectName("Network options");
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Built-in network"));
    refusal_->setObjectName("Refusal");
    refusal_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    refusal_->hide();
    accept_ = button(former_ ? tr("Apply") : tr("Add"), {}, [this] { load(); }, "primary");

    QBoxLayout* body = row({{column({title_, refusal_, {scrollingCard(column({form_, {}})), 1}}), 1}});
    const bool choosing = source_.location.empty();
    if (choosing) {
        body->insertWidget(0, makeChooser());
    } else {
        showForm();
    }
    setPageLayout(this, column({{body, 1}, row({{}, button(tr("Cancel"), {}, [this] { reject(); }), accept_}, 8)}));
    accept_->setDefault(true);
    resize(choosing ? 820 : 680, 560);
    connect(this, &QDialog::rejected, this, [this] { loading_.abandon(); });
}

QWidget* NetworkDialog::makeChooser() {
    auto* list = new QListWidget;
    list->setObjectName("Built-in networks");
    list->setAccessibleName(tr("Built-in networks"));
    list->setProperty("role", "roomy");
    list->setWordWrap(true);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (const Descriptor& network : descriptors(ComponentKind::Network)) {
        list->addItem(qt(network.title));
    }
    connect(list, &QListWidget::currentRowChanged, this, [this](int index) {
        source_ = {SourceKind::BuiltIn, descriptors(ComponentKind::Network).at(index).id};
        refusal_->hide();
        showForm();
    });
    list->setCurrentRow(0);
    QWidget* frame = card(column({list}), 8);
    frame->setFixedWidth(250);
    return frame;
}

void NetworkDialog::showForm() {
    clearLayout(form_);
    const Descriptor* descriptor = knownDescriptor(ComponentKind::Network, source_.location);
    if (descriptor == nullptr) {
        return;
    }
    title_->setText(qt(descriptor->title));
    if (!descriptor->explanation.empty()) {
        form_->addWidget(paragraph(qt(descriptor->explanation)));
    }
    if (!descriptor->citation.empty()) {
        form_->addWidget(paragraph(qt(descriptor->citation), "caption"));
    }
    auto* form = new ParameterForm(*descriptor, source_.options);
    connect(form, &ParameterForm::edited, this, [this, form] { source_.options = form->settings(); });
    form_->addWidget(form);
}

void NetworkDialog::showRefusal(const QString& message) {
    refusal_->setText(message);
    refusal_->show();
    accept_->setEnabled(true);
}

bool NetworkDialog::focusNextPrevChild(bool next) {
    orderFocusByLayout(*this);
    return QDialog::focusNextPrevChild(next);
}

void NetworkDialog::load() {
    accept_->setEnabled(false);
    loading_.replace([source = source_](const RunContext& context) { return loadDataset(source, context); },
                     [this](const DatasetPointer& dataset) {
                         workspace_.adoptNetwork(dataset, former_);
                         accept();
                     },
                     [this](const QString& message) { showRefusal(message); });
}

} // namespace edgewise::ui
