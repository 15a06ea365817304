#include "models/experiment_fields.hpp"

#include "experiment/options.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <map>

namespace edgewise::ui {
namespace {

/// Where and in what words the window shows an option of the core.
struct Field {
    FieldGroup group;
    const char* id;
    const char* title;
    const char* explanation;
};

const std::vector<Field> fields{
    {FieldGroup::Splits, "train-fraction", "Train fractions",
     "The share of the edges that methods learn from; the rest are to be found. List several to compare them: 0.5, "
     "0.8."},
    {FieldGroup::Splits, "repeats", "Repeats", "How many different splits each score is the mean of."},
    {FieldGroup::Splits, "seed", "Seed", "The same seed gives the same splits and the same scores."},
    {FieldGroup::Sample, "pair-fraction", "Share of pairs (0: automatic)",
     "The share of all pairs that is ranked, such as 0.1. With 0 it is all of them, or 250,000 if there are more."},
    {FieldGroup::Repeats, "repeats", "Repeats", "How many different splits each score is the mean of."},
    {FieldGroup::Repeats, "seed", "Seed", "The same seed gives the same splits and the same scores."},
    {FieldGroup::Vectors, "dimension", "Dimensions",
     "Numbers per node, such as 32, 128. Left empty, each method uses its own."},
    {FieldGroup::More, "raise-fraction", "Raise fractions that are too low",
     "A network too sparse for a train fraction gets the lowest that works, and is marked."},
    {FieldGroup::More, "negative-ratio", "Non-edges per edge",
     "How many unlinked pairs are drawn for each edge, in training and in the test."},
    {FieldGroup::More, "world", "World",
     "Open: a training non-edge may be a test edge, as in real use. Closed: it never is."},
    {FieldGroup::More, "validation-fraction", "Validation fraction",
     "The share of the training edges that stays for training while the best operator is chosen."},
    {FieldGroup::More, "precision-at", "Precision at k", "Precision is measured among this many top pairs."},
    {FieldGroup::More, "retrieval-nodes", "Nodes for retrieval",
     "Per-node retrieval ranks every non-neighbour of this many nodes; 100 gives a fair estimate. 0 skips it."},
    {FieldGroup::More, "time-limit", "Time limit (s)", "For each job. 0 sets no limit."},
    {FieldGroup::More, "memory-limit", "Memory limit (MB)", "For each job. 0 takes the limit from the free memory."},
    {FieldGroup::More, "lock-free", "Lock-free training",
     "Lets one job train on several cores. Its scores then vary slightly from run to run."}};

const Parameter threadsField{.id = "threads",
                             .title = "Threads",
                             .explanation = "The cores to use in all. 0 uses every core.",
                             .defaultValue = "0",
                             .maximum = 1024};

const Parameter recomputeField{.id = "recompute",
                               .title = "Recompute stored results",
                               .explanation = "Runs every job again, even if the project has its result.",
                               .type = ParameterType::Flag,
                               .defaultValue = "false"};

const ExperimentOption& optionOf(std::string_view id) {
    const auto& options = experimentOptions();
    return options.at(
        std::find_if(options.begin(), options.end(), [&](const auto& option) { return option.parameter.id == id; }) -
        options.begin());
}

Values listed(const std::string& id, const std::string& text) {
    Values values = pieces(text, " ,;[]");
    // What "0,8" and "1,024" fall into.
    const auto isFragment = [](const std::string& value) {
        return value.starts_with('0') && value.find('.') == std::string::npos;
    };
    if (text.find(',') != std::string::npos && std::any_of(values.begin(), values.end(), isFragment)) {
        throw InputError(id + ": commas separate the values, so write numbers like 0.8 or 1024");
    }
    return values;
}

} // namespace

const Descriptor& experimentFields(FieldGroup group) {
    static const auto groups = [] {
        std::map<FieldGroup, Descriptor> made;
        for (const Field& field : fields) {
            const ExperimentOption& option = optionOf(field.id);
            Parameter& parameter = made[field.group].parameters.emplace_back(option.parameter);
            parameter.title = field.title;
            parameter.explanation = field.explanation;
            parameter.type = option.isList ? ParameterType::Text : parameter.type;
            parameter.defaultValue = joined(option.get({}), ", ");
        }
        made[FieldGroup::More].parameters.push_back(threadsField);
        made[FieldGroup::More].parameters.push_back(recomputeField);
        return made;
    }();
    return groups.at(group);
}

Settings fieldValues(const Experiment& experiment, const RunOptions& options) {
    Settings values{{threadsField.id, std::to_string(options.threads)},
                    {recomputeField.id, options.recompute ? "true" : "false"}};
    for (const Field& field : fields) {
        values[field.id] = joined(optionOf(field.id).get(experiment), ", ");
    }
    return values;
}

void setField(Experiment& experiment, RunOptions& options, const std::string& id, const std::string& text) {
    if (id == threadsField.id) {
        options.threads = std::stoi(checkedValue(threadsField, text, id));
    } else if (id == recomputeField.id) {
        options.recompute = text == "true";
    } else {
        setOption(experiment, id, optionOf(id).isList ? listed(id, text) : Values{text});
    }
}

} // namespace edgewise::ui
