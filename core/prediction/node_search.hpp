// Finding the nodes that a user names.
#pragma once

#include "prediction/candidates.hpp"

#include <unordered_map>
#include <unordered_set>

namespace edgewise {

class NodeSearch {
public:
    /// The dataset must outlive it. The file of a network in several components is read again, for the names outside
    /// the main one.
    explicit NodeSearch(const Dataset& dataset, const RunContext& context = RunContext());

    /// The node of that name, or the only one of that title or label. Failing that, the only one that differs by letter
    /// case, by spaces for dashes or underscores, or by the mark of its side.
    [[nodiscard]] std::optional<Node> find(std::string_view name) const;
    /// The labels of up to five nodes whose names or titles contain this one or are spelt almost the same, nearest
    /// first. Accents do not count.
    [[nodiscard]] std::vector<std::string> nearMatches(std::string_view name) const;

    /// Why find() gives nothing. `Unknown` is certain, and `UnknownOrLeftOut` is said if the file is no longer there.
    enum class Absence { Unknown, Ambiguous, LeftOut, UnknownOrLeftOut };
    [[nodiscard]] Absence whyAbsent(std::string_view name) const;
    /// Says so, and offers the near matches.
    [[nodiscard]] std::string absenceOf(std::string_view name) const;
    /// As find(), but no match is an InputError, and so is a node of a type that the target link type does not join.
    [[nodiscard]] Node require(std::string_view name) const;

    [[nodiscard]] const Scope& scope() const { return scope_; }

private:
    /// The nodes that fit equally well, and better than all others.
    [[nodiscard]] std::vector<Node> bestFits(std::string_view name) const;

    struct Spelling {
        std::string bare;
        Node node = 0;
    };

    const Dataset& dataset_;
    Scope scope_;
    std::vector<std::string> titles_;
    std::vector<std::string> labels_;
    std::unordered_multimap<std::string, Node> byFoldedName_;
    /// Of names and titles: folded, and without accents.
    std::vector<Spelling> spellings_;
    /// The folded names and titles outside the main component, if they are known.
    std::optional<std::unordered_set<std::string>> leftOut_;
};

} // namespace edgewise
