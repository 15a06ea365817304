// The numbers behind a view: results sorted into rows, columns and panels, and combined within each cell.
#pragma once

#include "analysis/quantity.hpp"

namespace edgewise {

struct Heading {
    std::string title;
    /// The settings that tell this heading from others with the same title: "p = 0.5, Hadamard". Often empty.
    std::string variant;
    /// Of a method.
    std::string id;
    std::string family;
    /// On an axis of numbers.
    std::optional<double> number;

    /// "node2vec (p = 0.5)".
    [[nodiscard]] std::string label() const;

    bool operator==(const Heading&) const = default;
};

/// The view's choices as far as they suit the quantity: an operator has no mean, and a time no error scale.
struct PivotPanel {
    Heading heading;
    Quantity quantity;
    Combine combine = Combine::Mean;
    Scale scale = Scale::Linear;
    /// Of the numbers shown: "Rank by AUC".
    std::string valueTitle;

    /// 1 if a larger value is better, -1 if a smaller one is, and 0 if neither.
    [[nodiscard]] int direction() const;
    /// The number that stands for a value, which differs from it on the error scale.
    [[nodiscard]] double shown(double value) const;
    [[nodiscard]] std::string text(double value, int decimals) const;
};

struct Reading {
    double value = 0;
    /// The standard deviation of the values that a mean was taken of.
    std::optional<double> spread;
    /// How many values went in, and for the most frequent one, how many agree.
    std::size_t count = 0;
    std::size_t agreeing = 0;
};

struct Cell {
    /// Indices into the table, by setting and then by repeat. Empty if this combination was never asked for.
    std::vector<std::size_t> rows;
    /// Whether the rows are no more than the repeats of one setting.
    bool single = true;
    std::size_t ok = 0;
    std::size_t pending = 0;
    /// The first row that failed, timed out or was skipped.
    std::optional<std::size_t> trouble;

    std::optional<Reading> reading;
    /// The mean time of a repeat.
    std::optional<double> seconds;
    /// It lacks some of the networks, or whatever else is combined, that other cells have.
    bool partial = false;
    /// It has all that its rivals have: the other methods in the same place.
    bool comparable = true;
    /// A network was too sparse for the train fraction, and got a higher one.
    bool raised = false;

    /// The signs that the pivot's notes explain.
    [[nodiscard]] std::string marks() const;
};

/// A row's standing over the networks of a panel. Nothing unless it has a value on each that any row has.
struct Margin {
    std::optional<double> mean;
    std::optional<double> rank;
    std::optional<double> seconds;
};

struct CellIndex {
    std::size_t row = 0;
    std::size_t column = 0;
    std::size_t panel = 0;

    auto operator<=>(const CellIndex&) const = default;
};

struct Pivot {
    TablePointer table;
    View view;
    std::optional<Axis> rowAxis;
    std::optional<Axis> columnAxis;

    /// All empty if there is nothing to show.
    std::vector<Heading> rows;
    std::vector<Heading> columns;
    std::vector<PivotPanel> panels;
    std::vector<Cell> cells;
    /// Empty unless the columns are networks, each of them once.
    std::vector<Margin> margins;

    /// What was combined and what was fixed; or why there is nothing to show.
    std::string caption;
    /// What a reader must know before comparing cells.
    std::vector<std::string> notes;

    [[nodiscard]] std::size_t offset(CellIndex index) const {
        return (index.panel * rows.size() + index.row) * columns.size() + index.column;
    }
    [[nodiscard]] CellIndex indexAt(std::size_t offset) const {
        return {offset / columns.size() % rows.size(), offset % columns.size(), offset / columns.size() / rows.size()};
    }
    [[nodiscard]] const Cell& cell(CellIndex index) const { return cells[offset(index)]; }
    [[nodiscard]] const Margin& margin(std::size_t row, std::size_t panel) const {
        return margins[panel * rows.size() + row];
    }
    /// Whether the rows are methods that stand together by family.
    [[nodiscard]] bool hasFamilies() const { return rowAxis == Axis::Method && view.order == Order::Catalogue; }
    /// "node2vec, GR-QC, d = 8".
    [[nodiscard]] std::string label(CellIndex index) const;
    /// The heading, and the value where that tells panels apart.
    [[nodiscard]] std::string panelTitle(std::size_t panel) const;
    /// What a column goes by when rows are ordered by it.
    [[nodiscard]] std::string columnLabel(std::size_t column, std::size_t panel) const;
};

using PivotPointer = std::shared_ptr<const Pivot>;

inline constexpr std::size_t mostCells = 1'000'000;

/// Whether a chart lays out a pivot's columns. Otherwise it has only rows and panels.
bool hasColumns(Chart chart);
/// Whether it tests the rows against each other.
bool showsTests(Chart chart);

/// Whether the view keeps the levels of this axis apart: in rows, columns or panels, or as the sides of a difference.
bool isPlaced(const View& view, std::string_view axis);

Pivot pivot(TablePointer table, const View& view = {});

} // namespace edgewise
