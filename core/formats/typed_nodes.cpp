// The table of a typed network's nodes: ids, types, and perhaps names, classes and attributes.
#include "formats/class_cells.hpp"
#include "formats/typed_rows.hpp"
#include "formats/vocabulary.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace edgewise::formats {
namespace {

const Words idWords{"", "id", "node", "node id", "name"};
const Words typeWords{"", "type", "node type", "kind"};
const Words labelWords{"label", "labels", "class", "classes"};

/// Gephi's column Label holds names, of which hardly any comes twice.
bool holdsNames(SampleRows rows, std::size_t column) {
    std::vector<std::string> cells;
    for (const SampleRow& row : rows) {
        cells.emplace_back(row.field(column));
    }
    std::size_t count = 0;
    std::set<std::string> distinct;
    for (const std::vector<std::string>& classes : classesInCells(cells)) {
        count += classes.size();
        distinct.insert(classes.begin(), classes.end());
    }
    return count >= 10 && 10 * distinct.size() > 9 * count;
}

class NodeReader {
public:
    NodeReader(Source source, const Options& options, TypedDraft& draft)
        : table_(std::move(source), {.comments = options.comments}, {idWords, typeWords},
                 "; a table of classes alone goes in the import option labels"),
          draft_(draft), id_(table_.column(idWords)), type_(table_.column(typeWords)), name_(table_.column({"name"})) {
        chooseColumns(options);
    }

    void read(bool perType) {
        std::vector<std::string> classCells;
        while (table_.next()) {
            const TypeId type = draft_.nodeType(table_.text(type_), table_.place());
            const std::string called = table_.nodeName(id_, type_, perType);
            if (isDigits(called) && draft_.hasNode(called) &&
                draft_.network.graph.typeOf[draft_.node(called, "", table_.place())] != type) {
                throw IdsPerType();
            }
            draft_.addNode(called, type, attributes(type), table_.place());
            draft_.addTitle(table_.text(name_), table_.name(id_));
            if (label_ != noColumn) {
                classCells.push_back(table_.text(label_));
            }
        }
        addLabels(classCells);
        const auto called = [&](TypeId type, std::size_t place) {
            return table_.headings[filled_[type].columns[place]];
        };
        noteLargeAttributes(draft_.network.graph, called, draft_.report);
    }

private:
    /// By the first node of a type.
    struct Filled {
        std::vector<std::size_t> columns;
        std::size_t line = 0;
    };

    /// No column of classes may become an attribute, whether or not its classes are used.
    void chooseColumns(const Options& options) {
        std::set<std::size_t> taken{id_, type_, name_};
        for (const std::string_view word : labelWords) {
            const std::size_t column = table_.column({word});
            taken.insert(column);
            if (word == "label" && column != noColumn && holdsNames(table_.body(), column)) {
                name_ = name_ == noColumn || name_ == id_ ? column : name_;
            } else if (label_ == noColumn) {
                label_ = column;
            }
        }
        if (!options.labelColumn.empty() && (options.labels.empty() || !isDigits(options.labelColumn))) {
            label_ = table_.column({options.labelColumn});
            taken.insert(label_);
        }
        if (!options.labels.empty()) {
            label_ = noColumn;
        } else if (!options.labelColumn.empty() && label_ == noColumn) {
            table_.source.refuse(fmt::format("has no column {}; {}", shown(options.labelColumn),
                                             setOption("label-column", "one of " + shownList(table_.headings))));
        }
        std::vector<std::string> unused;
        for (std::size_t column = 0; column < table_.headings.size(); ++column) {
            if (taken.contains(column) || table_.headings[column].empty()) {
                continue;
            }
            if (mostly(table_.body(), column, std::not_fn(isNumber))) {
                unused.push_back(table_.headings[column]);
            } else {
                numeric_.push_back(column);
            }
        }
        if (!unused.empty()) {
            draft_.report.notes.push_back(
                fmt::format("The table of nodes has text, which makes no attribute, under {}.", shownList(unused)));
        }
    }

    /// All nodes of a type must fill the same columns.
    std::vector<float> attributes(TypeId type) {
        Filled own{.line = table_.rows.line()};
        std::vector<float> values;
        for (const std::size_t column : numeric_) {
            if (const std::string_view value = table_.rows.field(column); !value.empty() && !meansMissing(value)) {
                own.columns.push_back(column);
                values.push_back(finiteNumber(table_.number(column), table_.place()));
            }
        }
        const Filled& first = filled_.try_emplace(type, own).first->second;
        if (own.columns != first.columns) {
            std::vector<std::size_t> odd;
            std::ranges::set_symmetric_difference(own.columns, first.columns, std::back_inserter(odd));
            const bool has = std::ranges::binary_search(own.columns, odd[0]);
            table_.rows.refuse(
                fmt::format("the node {} has {} attribute under {}, but the node of the same type on line "
                            "{} has {}; fill that column for all of them, or for none",
                            shown(table_.name(id_)), has ? "an" : "no", shown(table_.headings[odd[0]]), first.line,
                            has ? "none" : "one"));
        }
        return values;
    }

    void addLabels(const std::vector<std::string>& cells) {
        const std::vector<std::vector<std::string>> classes = classesInCells(cells);
        std::size_t several = 0;
        for (std::size_t node = 0; node < classes.size(); ++node) {
            several += classes[node].size() > 1 ? 1 : 0;
            for (const std::string& name : classes[node]) {
                draft_.addLabel(static_cast<Node>(node), name);
            }
        }
        if (several > 0) {
            draft_.report.notes.push_back(
                fmt::format("The table of nodes gives several classes to {}.", counted(several, "node")));
        }
    }

    TypedRows table_;
    TypedDraft& draft_;
    std::size_t id_;
    std::size_t type_;
    std::size_t name_;
    std::size_t label_ = noColumn;
    std::vector<std::size_t> numeric_;
    std::map<TypeId, Filled> filled_;
};

} // namespace

void readNodeTable(Source source, const Options& options, bool perType, TypedDraft& draft) {
    NodeReader(std::move(source), options, draft).read(perType);
}

} // namespace edgewise::formats
