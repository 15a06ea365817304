#include "pages/method_picker.hpp"

#include "common/descriptions.hpp"
#include "common/strings.hpp"
#include "common/widgets.hpp"
#include "dialogs/program_dialog.hpp"
#include "dialogs/prompts.hpp"
#include "experiment/own_methods.hpp"
#include "external/command.hpp"
#include "pages/method_settings.hpp"
#include "support/text.hpp"

#include <QComboBox>
#include <QScopedValueRollback>
#include <QScrollArea>
#include <QTreeWidget>

#include <algorithm>

namespace edgewise::ui {
namespace {

constexpr int idRole = Qt::UserRole;
constexpr int pathRole = Qt::UserRole + 1;

std::string textOf(const QTreeWidgetItem* item, int role) {
    return item == nullptr ? "" : item->data(0, role).toString().toStdString();
}

std::vector<MethodChoice> chosen(const Experiment& experiment, const std::string& id) {
    std::vector<MethodChoice> variants;
    for (const MethodChoice& choice : experiment.methods) {
        if (sameId(choice.id, id)) {
            variants.push_back(choice);
        }
    }
    return variants;
}

/// The first variant of each, ticked or not, by name.
std::map<std::string, MethodChoice> ownMethods(const Experiment& experiment) {
    std::map<std::string, MethodChoice> own;
    for (const auto* methods : {&experiment.methods, &experiment.spareMethods}) {
        for (const MethodChoice& method : *methods) {
            if (method.program) {
                own.try_emplace(method.id, method);
            }
        }
    }
    return own;
}

bool isEdited(const MethodChoice& method) {
    return !method.parameters.empty() || !method.grid.empty();
}

void forget(Experiment& experiment, const std::string& id) {
    for (auto* methods : {&experiment.methods, &experiment.spareMethods}) {
        std::erase_if(*methods, [&](const MethodChoice& method) { return method.id == id; });
    }
}

} // namespace

MethodPicker::MethodPicker(Workspace& workspace)
    : workspace_(workspace), tree_(new QTreeWidget), details_(column({}, 10)) {
    tree_->setObjectName("Methods");
    tree_->setAccessibleName(tr("Methods"));
    tree_->setHeaderHidden(true);
    tree_->setRootIsDecorated(false);
    tree_->setItemsExpandable(false);
    tree_->setIndentation(16);
    tree_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    QPushButton* addVectors = button(
        tr("Add ready-made vectors…"), "add",
        [this] { chooseToOpen(this, FileKind::Vectors, [this](const auto& path) { workspace_.addVectors(path); }); },
        "quiet");
    QPushButton* addOwn = button(tr("Add your own method…"), "add", [this] { editOwn({}); }, "quiet");
    QLabel* heading = label(tr("Methods"), "heading");
    heading->setIndent(6);
    QWidget* list = holder(column({heading, {tree_, 1}, column({addOwn, addVectors}, 0)}, 6));
    list->layout()->setContentsMargins(7, 13, 0, 5);
    setLayout(row({{list, 1}, {scrolling(column({details_, {}}), 13), 1}}, 0));

    connect(tree_, &QTreeWidget::itemChanged, this, &MethodPicker::takeTick);
    connect(tree_, &QTreeWidget::currentItemChanged, this, [this] { showDetails(); });
    connect(&workspace, &Workspace::projectReplaced, this, [this] { unticked_.clear(); });
    connect(&workspace, &Workspace::experimentReplaced, this, &MethodPicker::listMethods);
    connect(&workspace, &Workspace::inputsChanged, this, &MethodPicker::listMethods);
    connect(&workspace, &Workspace::experimentChanged, this, &MethodPicker::showTicks, Qt::QueuedConnection);
    listMethods();
}

MethodPicker::Variants MethodPicker::variantsOf(const std::string& id) const {
    if (Variants variants = chosen(workspace_.experiment(), id); !variants.empty()) {
        return variants;
    }
    Variants spare;
    std::ranges::copy_if(workspace_.experiment().spareMethods, std::back_inserter(spare),
                         [&](const MethodChoice& method) { return method.id == id; });
    if (!spare.empty()) {
        return spare;
    }
    return unticked_.contains(id) ? unticked_.at(id) : Variants{{.id = id}};
}

void MethodPicker::choose(const std::string& id, const Variants& variants) {
    const Variants former = variantsOf(id);
    workspace_.edit([&](Experiment& experiment) {
        std::erase_if(experiment.spareMethods, [&](const MethodChoice& method) { return method.id == id; });
        if (variants.empty() && former.front().program) {
            std::ranges::copy(former, std::back_inserter(experiment.spareMethods));
        }
        std::vector<MethodChoice> methods;
        auto next = variants.begin();
        for (const MethodChoice& choice : experiment.methods) {
            if (!sameId(choice.id, id)) {
                methods.push_back(choice);
            } else if (next != variants.end()) {
                methods.push_back(*next++);
            }
        }
        methods.insert(methods.end(), next, variants.end());
        experiment.methods = std::move(methods);
    });
}

void MethodPicker::takeOwn(const std::string& former, const MethodChoice& method) {
    Variants variants = variantsOf(former);
    variants.front() = method;
    const Descriptor descriptor = descriptorOf(method);
    for (MethodChoice& variant : variants) {
        variant.id = method.id;
        variant.program = method.program;
        for (Settings* settings : {&variant.parameters, &variant.grid}) {
            std::erase_if(*settings, [&](const auto& entry) { return descriptor.parameter(entry.first) == nullptr; });
        }
    }
    workspace_.edit([&](Experiment& experiment) {
        forget(experiment, former);
        std::ranges::copy(variants, std::back_inserter(experiment.methods));
    });
    listMethods();
    tree_->setCurrentItem(tree_->itemFromIndex(
        tree_->model()
            ->match(tree_->model()->index(0, 0), idRole, qt(method.id), 1, Qt::MatchExactly | Qt::MatchRecursive)
            .value(0)));
}

void MethodPicker::editOwn(const MethodChoice& method) {
    std::vector<std::string> taken;
    for (const auto& [id, other] : ownMethods(workspace_.experiment())) {
        taken.insert(taken.end(), id == method.id ? 0 : 1, id);
    }
    editOwnMethod(this, method, taken,
                  [this, former = method.id](const MethodChoice& edited) { takeOwn(former, edited); });
}

void MethodPicker::listMethods() {
    const QScopedValueRollback guard(showing_, true);
    const std::string formerId = textOf(tree_->currentItem(), idRole);
    tree_->clear();
    std::map<QString, QTreeWidgetItem*> families;
    const auto add = [&](const QString& family, const QString& title, int role, const std::string& value) {
        QTreeWidgetItem*& parent = families[family];
        if (parent == nullptr) {
            parent = new QTreeWidgetItem(tree_, {family});
            parent->setFlags(parent->flags() | Qt::ItemIsAutoTristate);
            parent->setFont(0, scaledFont(1, QFont::Medium));
        }
        auto* item = new QTreeWidgetItem(parent, {title});
        item->setData(0, role, qt(value));
        item->setData(0, Qt::AccessibleTextRole, title);
        return item;
    };
    QTreeWidgetItem* current = nullptr;
    for (const auto& [id, method] : ownMethods(workspace_.experiment())) {
        QTreeWidgetItem* item = add(capitalised(qt(ownFamily)), qt(id), idRole, id);
        current = current == nullptr || id == formerId ? item : current;
    }
    std::vector<std::reference_wrapper<const Descriptor>> builtIn(descriptors(ComponentKind::Method).begin(),
                                                                  descriptors(ComponentKind::Method).end());
    // Typed methods are listed only for the typed tasks, and then come first.
    std::ranges::stable_partition(builtIn,
                                  [](const Descriptor& method) { return !suitsTask(method.id, linkPredictionTask); });
    for (const Descriptor& method : builtIn) {
        const auto suits = [&](const std::string& task) { return suitsTask(method.id, task); };
        if (std::ranges::none_of(workspace_.experiment().tasks, suits) &&
            chosen(workspace_.experiment(), method.id).empty()) {
            continue;
        }
        QTreeWidgetItem* item = add(capitalised(qt(method.family)), qt(method.title), idRole, method.id);
        current = current == nullptr || method.id == formerId ? item : current;
    }
    std::map<std::string, QString> vectorFiles;
    for (const std::string& path : workspace_.experiment().embeddings) {
        vectorFiles[path] = pathText(std::filesystem::path(path).filename());
    }
    for (const auto& embedding : workspace_.inputs().embeddings) {
        vectorFiles[embedding->path] = qt(embedding->name);
    }
    for (const auto& [path, name] : vectorFiles) {
        add(tr("Ready-made vectors"), name, pathRole, path);
    }
    for (const MethodChoice& choice : workspace_.experiment().methods) {
        // An opened experiment may name a method that does not exist, and the user must be able to untick it.
        if (!choice.program && knownDescriptor(ComponentKind::Method, choice.id) == nullptr) {
            add(tr("Unknown"), qt(choice.id), idRole, choice.id);
        }
    }
    tree_->expandAll();
    tree_->setCurrentItem(current);
    showTicks();
}

void MethodPicker::showTicks() {
    const QScopedValueRollback guard(showing_, true);
    const Experiment& experiment = workspace_.experiment();
    for (QTreeWidgetItemIterator item(tree_, QTreeWidgetItemIterator::NoChildren); *item != nullptr; ++item) {
        const Variants variants = chosen(experiment, textOf(*item, idRole));
        const auto& paths = experiment.embeddings;
        const bool on = !variants.empty() || std::count(paths.begin(), paths.end(), textOf(*item, pathRole)) > 0;
        QString title = (*item)->data(0, Qt::AccessibleTextRole).toString();
        if (variants.size() > 1) {
            title += QStringLiteral(" ×") + QString::number(variants.size());
        } else if (!variants.empty() && !variants.front().program && isEdited(variants.front())) {
            title += tr(" (edited)");
        }
        (*item)->setText(0, title);
        (*item)->setCheckState(0, on ? Qt::Checked : Qt::Unchecked);
    }
    if (experiment.dimensions != dimensions_ || experiment.tune != tune_) {
        dimensions_ = experiment.dimensions;
        tune_ = experiment.tune;
        showDetails();
    }
}

void MethodPicker::takeTick(QTreeWidgetItem* item) {
    if (showing_ || item->parent() == nullptr) {
        return;
    }
    const bool on = item->checkState(0) == Qt::Checked;
    if (const std::string id = textOf(item, idRole); !id.empty()) {
        unticked_[id] = variantsOf(id);
        choose(id, on ? unticked_[id] : Variants());
        return;
    }
    workspace_.edit([on, path = textOf(item, pathRole)](Experiment& experiment) {
        std::erase(experiment.embeddings, path);
        if (on) {
            experiment.embeddings.push_back(path);
        }
    });
}

void MethodPicker::showDetails(std::size_t variant) {
    clearLayout(details_);
    const QTreeWidgetItem* item = tree_->currentItem();
    if (item == nullptr) {
        return;
    }
    if (const MethodChoice first = variantsOf(textOf(item, idRole)).front(); first.program) {
        showOwn(first, variant);
        return;
    }
    const Descriptor* method = knownDescriptor(ComponentKind::Method, textOf(item, idRole));
    details_->addWidget(paragraph(method != nullptr ? qt(method->title) : item->text(0), "subtitle"));
    if (item->parent() == nullptr) {
        details_->addWidget(
            paragraph(tr("Tick the family to take all of it, or pick one of its methods to read about it."), "muted"));
    }
    for (const auto& embedding : workspace_.inputs().embeddings) {
        if (embedding->path == textOf(item, pathRole)) {
            details_->addWidget(paragraph(tr("Vectors for %1, with %2 each.")
                                              .arg(qt(counted(embedding->vectors.names.size(), "node")),
                                                   qt(counted(embedding->vectors.dimension, "number")))));
            details_->addWidget(paragraph(qt(embedding->path), "caption"));
        }
    }
    if (method != nullptr) {
        details_->addWidget(paragraph(qt(method->explanation)));
        details_->addWidget(paragraph(qt(method->citation), "caption"));
        if (!method->parameters.empty()) {
            showParameters(*method, variant);
        }
    }
}

void MethodPicker::showOwn(const MethodChoice& method, std::size_t variant) {
    constexpr int commandWidth = 210;
    const auto remove = [this, id = method.id] {
        workspace_.edit([&](Experiment& experiment) { forget(experiment, id); });
        listMethods();
    };
    details_->addWidget(paragraph(qt(method.id), "subtitle"));
    details_->addWidget(paragraph(wrapped(qt(method.program->command), font(), commandWidth), "note"));
    details_->addLayout(
        row({button(
                 tr("Edit or try…"), "rename", [this, id = method.id] { editOwn(variantsOf(id).front()); }, "quiet"),
             {},
             iconButton(tr("Remove this method"), "remove", [this, remove, id = method.id] {
                 ask(this, tr("Remove %1 from the project?").arg(qt(id)), tr("Its results stay, and so do its files."),
                     {{tr("Remove"), remove, true}});
             })}));
    if (const Descriptor descriptor = descriptorOf(method); !descriptor.parameters.empty()) {
        showParameters(descriptor, variant);
    }
}

/// Any change here also ticks the method, since that is what the user is after.
void MethodPicker::showParameters(const Descriptor& method, std::size_t variant) {
    const auto change = [this, id = method.id](const std::function<void(Variants&)>& apply) {
        Variants variants = variantsOf(id);
        apply(variants);
        choose(id, variants);
    };
    const Variants variants = variantsOf(method.id);
    auto* form =
        new MethodSettings(method, variants.at(variant), workspace_.experiment(), [=](const MethodChoice& choice) {
            change([&](Variants& all) { all.at(variant) = choice; });
        });
    QPushButton* reset = button(tr("Reset"), "reset", [form] { form->reset(); }, "quiet");
    details_->addLayout(row({{label(tr("Parameters"), "heading"), 1}, reset}));
    reset->setHidden(variants.front().program.has_value()); // a program has no defaults to go back to

    if (variants.size() > 1) {
        QComboBox* chooser = comboBox(tr("Variant"));
        for (std::size_t number = 1; number <= variants.size(); ++number) {
            chooser->addItem(tr("Variant %1 of %2").arg(number).arg(variants.size()));
        }
        chooser->setCurrentIndex(static_cast<int>(variant));
        connect(chooser, &QComboBox::activated, this, [this](int index) { showDetails(index); });
        QPushButton* remove = button(
            tr("Remove"), "remove",
            [=, this] {
                change([=](Variants& all) { all.erase(all.begin() + static_cast<std::ptrdiff_t>(variant)); });
                showDetails();
            },
            "quiet");
        details_->addLayout(row({{chooser, 1}, remove}, 8));
    }
    details_->addWidget(form);
    QPushButton* add = button(
        tr("Add a variant"), "add",
        [=, this] {
            change([=](Variants& all) { all.push_back(all.at(variant)); });
            showDetails(variants.size());
        },
        "quiet");
    add->setToolTip(tr("Runs this method once more, with other parameters."));
    details_->addLayout(row({add, {}}));
}

} // namespace edgewise::ui
