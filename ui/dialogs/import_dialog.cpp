#include "dialogs/import_dialog.hpp"

#include "common/focus_order.hpp"
#include "common/strings.hpp"
#include "common/widgets.hpp"
#include "dialogs/preview_table.hpp"
#include "dialogs/prompts.hpp"
#include "formats/network_file.hpp"
#include "support/text.hpp"

#include <QAbstractItemView>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QScrollArea>
#include <QTimer>

namespace edgewise::ui {
namespace {

constexpr int fieldWidth = 164;

bool among(std::string_view id, std::initializer_list<std::string_view> ids) {
    return std::ranges::count(ids, id) > 0;
}

QString accountOf(const Dataset& dataset) {
    const ImportReport& report = dataset.report;
    QStringList parts{capitalised(qt(report.format)) + '.'};
    if (report.mainNodes < report.nodes && !dataset.typed) {
        parts << QObject::tr("The main component, with %1 and %2, is kept.")
                     .arg(qt(counted(report.mainNodes, "node")), qt(counted(report.mainEdges, "edge")));
    }
    if (const std::size_t merged = report.duplicates + report.reversals; merged > 0) {
        parts << QObject::tr("%1 merged.").arg(qt(counted(merged, "repeated pair")));
    }
    if (report.selfLoops > 0) {
        parts << QObject::tr("%1 dropped.").arg(qt(counted(report.selfLoops, "self-loop")));
    }
    return parts.join(' ');
}

/// Advice names the options by their ids, and the dialog by their titles.
QString inFieldNames(QString advice) {
    for (const Parameter& option : importOptions().parameters) {
        const QString title = u'“' + qt(option.title) + u'”';
        advice.replace("set the import option " + qt(option.id) + " to true", QObject::tr("tick %1").arg(title));
        advice.replace("the import option " + qt(option.id) + ' ', title + ' ');
    }
    return advice;
}

} // namespace

ImportDialog::ImportDialog(QWidget* parent, Workspace& workspace, NetworkSource source, DatasetPointer former)
    : QDialog(parent->window()), workspace_(workspace), source_(std::move(source)), former_(std::move(former)),
      table_(new PreviewTable([this](const Settings& roles) { change(roles); })),
      noRows_(paragraph(tr("There are no rows to show."), "muted")), counts_(label(tr("Reading…"), "subtitle")),
      refusal_(paragraph({}, "problem")), notes_(column({}, 4)), fields_(column({}, 8)),
      accept_(button(former_ ? tr("Apply") : tr("Add"), {}, [this] { adopt(); }, "primary")), pause_(new QTimer(this)) {
    setObjectName("Import");
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Import options"));
    counts_->setObjectName("Counts");
    refusal_->setObjectName("Refusal");
    refusal_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    refusal_->hide();
    noRows_->setAlignment(Qt::AlignCenter);
    noRows_->hide();

    QFrame* outcome = scrollingCard(column({counts_, refusal_, notes_, {}}, 6));
    outcome->setFixedHeight(156);
    QFrame* options = scrollingCard(column({fields_, {}}));
    options->setObjectName("Options");
    options->setFixedWidth(336);
    const auto reset = [this] {
        source_.options.clear();
        makeFields();
        change({});
    };
    setPageLayout(this, column({paragraph(pathText(std::filesystem::path(source_.location).filename()), "subtitle"),
                                {row({{column({{card(column({table_, noRows_}), 8), 1}, outcome}), 1}, options}), 1},
                                row({button(tr("Reset options"), "reset", reset, "quiet"),
                                     {},
                                     button(tr("Cancel"), {}, [this] { reject(); }),
                                     accept_},
                                    8)}));
    accept_->setDefault(true);
    resize(QSize(1080, 640).boundedTo(parent->window()->size()));
    pause_->setSingleShot(true);
    pause_->setInterval(120);
    connect(pause_, &QTimer::timeout, this, &ImportDialog::read);
    connect(this, &QDialog::finished, this, [this] {
        pause_->stop();
        reading_.abandon();
    });
    connect(&workspace, &Workspace::projectReplaced, this, &QDialog::reject);
    makeFields();
    read();
}

ImportDialog::~ImportDialog() {
    runDetached([unused = std::move(dataset_)] {});
}

std::string ImportDialog::valueOf(const Parameter& option) const {
    const auto given =
        std::ranges::find_if(source_.options, [&](const auto& entry) { return sameId(entry.first, option.id); });
    return given == source_.options.end() ? option.defaultValue : given->second;
}

/// None for an option that is typed.
std::vector<std::string> ImportDialog::choicesOf(const Parameter& option) const {
    if (option.id == "encoding") {
        return {"UTF-8",        "windows-1252", "windows-1250", "windows-1251", "windows-1253", "windows-1254",
                "windows-1255", "windows-1256", "ISO-8859-1",   "ISO-8859-2",   "ISO-8859-15",  "macintosh",
                "ibm-850",      "KOI8-R",       "Shift_JIS",    "EUC-JP",       "GB18030",      "Big5",
                "EUC-KR",       "UTF-16LE",     "UTF-16BE"};
    }
    if (!among(option.id, {"sheet", "member"})) {
        return option.choices;
    }
    std::vector<std::string> parts = option.id == "sheet" ? preview_.sheets : preview_.members;
    parts.resize(std::min<std::size_t>(parts.size(), 1000));
    parts.insert(parts.begin(), option.defaultValue);
    return parts;
}

QWidget* ImportDialog::makeField(const Parameter& option) {
    const auto take = [this, &option](const QString& text) { change({{option.id, text.toStdString()}}); };
    if (option.type == ParameterType::Flag) {
        auto* box = new QCheckBox(qt(option.title));
        box->setChecked(among(lowerCased(valueOf(option)), {"true", "yes", "on", "1"}));
        connect(box, &QCheckBox::clicked, this, [take](bool on) { take(on ? "true" : "false"); });
        return box;
    }
    if (!choicesOf(option).empty()) {
        QComboBox* list = comboBox({});
        connect(list, &QComboBox::activated, this, [take, list] { take(list->currentData().toString()); });
        return list;
    }
    auto* line = new QLineEdit(qt(valueOf(option)));
    const bool namesFile = among(option.id, {"labels", "node-table"});
    line->setPlaceholderText(namesFile ? tr("none") : tr("automatic"));
    connect(line, &QLineEdit::textChanged, this, take);
    if (namesFile) {
        QAction* browse = line->addAction(icon("folder"), QLineEdit::TrailingPosition);
        browse->setToolTip(tr("Choose the file"));
        connect(browse, &QAction::triggered, this, [this, line] {
            chooseToOpen(line, FileKind::Networks, [this, line](const std::filesystem::path& path) {
                const bool beside = path.parent_path() == std::filesystem::path(source_.location).parent_path();
                line->setText(pathText(beside ? path.filename() : path));
            });
        });
    }
    return line;
}

void ImportDialog::makeFields() {
    clearLayout(fields_);
    for (const Parameter& option : importOptions().parameters) {
        QWidget* field = makeField(option);
        field->setObjectName(qt(option.id));
        field->setAccessibleName(qt(option.title));
        field->setAccessibleDescription(qt(option.explanation));
        const bool titled = option.type != ParameterType::Flag;
        QWidget* entry = holder(titled ? row({{paragraph(qt(option.title)), 1}, field}, 8) : row({field}));
        if (titled) {
            field->setFixedWidth(fieldWidth);
        }
        entry->setToolTip(plainTip(tr("%1\nThe option's name is %2.").arg(qt(option.explanation), qt(option.id))));
        fields_->addWidget(entry);
    }
    updateFields();
}

bool ImportDialog::isTyped() const {
    return (former_ && former_->typed && preview_.rows.empty()) || source_.options.contains("typed") ||
           source_.options.contains("node-table");
}

bool ImportDialog::hasRoles() const {
    return preview_.tabular && !isTyped() && (preview_.format.empty() || preview_.format == "edge-list");
}

bool ImportDialog::applies(const std::string& id) const {
    const bool attributed = among(preview_.format, {"gml", "graphml", "gexf", "pajek"});
    const bool isFolder = isTyped() && preview_.rows.empty();
    const bool isText = !preview_.rows.empty() && preview_.sheets.empty();
    if (among(id, {"source-column", "target-column", "time-column"}) && hasRoles()) {
        return false;
    }
    const std::map<std::string_view, bool> rules{
        {"file-format", !isTyped()},
        {"member", !preview_.members.empty()},
        {"sheet", !preview_.sheets.empty()},
        {"separator", isText && !attributed},
        {"header", preview_.tabular && !isTyped()},
        {"comments", preview_.tabular},
        {"source-column", isTyped() && !isFolder},
        {"target-column", isTyped() && !isFolder},
        {"time-column", attributed},
        {"edge-column", hasRoles() || (isTyped() && !isFolder)},
        {"date-order", preview_.time.has_value()},
        {"encoding", isText},
        {"bipartite", !isTyped()},
        {"variable", preview_.format == "matlab"},
        {"name-attribute", attributed},
        {"labels", true},
        {"label-column", attributed || source_.options.contains("labels") || source_.options.contains("node-table")},
        {"typed", preview_.tabular},
        {"node-table", isTyped() && !isFolder}};
    return (rules.contains(id) ? rules.at(id) : isTyped()) || source_.options.contains(id) ||
           advice_.contains("option " + qt(id) + ' ');
}

void ImportDialog::updateFields() {
    const std::map<std::string_view, std::string> found{{"file-format", preview_.format},
                                                        {"separator", preview_.separator},
                                                        {"header", !hasRoles()          ? ""
                                                                   : preview_.hasHeader ? "yes"
                                                                                        : "no"}};
    int place = 0;
    for (const Parameter& option : importOptions().parameters) {
        QWidget* entry = fields_->itemAt(place++)->widget();
        entry->setVisible(applies(option.id) || entry->isAncestorOf(focusWidget()));
        auto* list = entry->findChild<QComboBox*>();
        if (list == nullptr || list->view()->isVisible()) {
            continue;
        }
        std::vector<std::string> choices = choicesOf(option);
        const std::string value = valueOf(option);
        if (std::ranges::count(choices, value) == 0) {
            choices.push_back(value);
        }
        list->clear();
        for (const std::string& choice : choices) {
            const bool automatic = choice.empty() || choice == "auto";
            const bool known =
                automatic && choice == value && found.contains(option.id) && !found.at(option.id).empty();
            list->addItem(known       ? tr("%1 (found)").arg(qt(found.at(option.id)))
                          : automatic ? tr("automatic")
                                      : qt(choice),
                          qt(choice));
        }
        list->setCurrentIndex(list->findData(qt(value)));
        list->view()->setMinimumWidth(std::min(list->view()->sizeHintForColumn(0) + 24, 600));
    }
}

void ImportDialog::change(const Settings& settings) {
    for (const auto& [id, value] : settings) {
        std::erase_if(source_.options, [&, &changed = id](const auto& entry) { return sameId(entry.first, changed); });
        if (value != importOptions().parameter(id)->defaultValue) {
            source_.options[id] = value;
        }
    }
    edited_ = true;
    adoptWhenRead_ = false;
    reading_.abandon();
    runDetached([unused = std::move(dataset_)] {});
    counts_->setEnabled(false);
    accept_->setEnabled(true);
    pause_->start();
}

void ImportDialog::read() {
    reading_.replace(
        [source = source_](const RunContext& context) {
            return previewNetwork(source.location, source.options, context);
        },
        [this](const ImportPreview& preview) {
            preview_ = preview;
            table_->setPreview(preview, hasRoles());
            table_->setVisible(!preview.rows.empty());
            noRows_->setVisible(preview.rows.empty());
            updateFields();
            counts_->setText(tr("Reading…"));
            reading_.replace([source = source_](const RunContext& context) { return loadDataset(source, context); },
                             [this](const DatasetPointer& dataset) { showCounts(dataset); },
                             [this](const QString& message) { showRefusal(message); });
        },
        [this](const QString& message) { showRefusal(message); });
}

void ImportDialog::showCounts(const DatasetPointer& dataset) {
    dataset_ = dataset;
    if (adoptWhenRead_) {
        return adopt();
    }
    refusal_->hide();
    counts_->setText(
        tr("%1 and %2").arg(qt(counted(dataset->report.nodes, "node")), qt(counted(dataset->report.edges, "edge"))));
    counts_->setEnabled(true);
    counts_->show();
    clearLayout(notes_);
    QStringList others{accountOf(*dataset)};
    QString doubts;
    for (const std::string& note : dataset->report.notes) {
        if (isDoubt(note)) {
            notes_->addWidget(paragraph(inFieldNames(qt(note)), "note"));
            doubts += qt(note);
        } else {
            others << qt(note);
        }
    }
    notes_->addWidget(paragraph(others.join(' '), "caption"));
    pointOut(doubts);
}

void ImportDialog::showRefusal(const QString& message) {
    adoptWhenRead_ = false;
    counts_->hide();
    clearLayout(notes_);
    // The title names the file.
    const QString start = qt(source_.location);
    refusal_->setText(inFieldNames(message.startsWith(start) ? capitalised(message.mid(start.size() + 2)) : message));
    refusal_->show();
    accept_->setEnabled(false);
    pointOut(message);
}

/// Shows the fields that the advice names and, before any edit, puts the cursor in the first.
void ImportDialog::pointOut(const QString& advice) {
    advice_ = advice;
    updateFields();
    for (const Parameter& option : importOptions().parameters) {
        auto* field = findChild<QWidget*>(qt(option.id));
        if (!edited_ && advice.contains("option " + qt(option.id) + ' ') && field->isVisibleTo(this)) {
            field->setFocus();
            findChild<QWidget*>("Options")->findChild<QScrollArea*>()->ensureWidgetVisible(field);
            break;
        }
    }
}

void ImportDialog::adopt() {
    adoptWhenRead_ = true;
    accept_->setEnabled(false);
    if (dataset_) {
        workspace_.adoptNetwork(dataset_, former_);
        accept();
    }
}

bool ImportDialog::focusNextPrevChild(bool next) {
    orderFocusByLayout(*this);
    return QDialog::focusNextPrevChild(next);
}

} // namespace edgewise::ui
