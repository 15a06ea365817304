// A prediction's answer: how far to trust it, its links, and the evidence for the selected one.
#pragma once

#include "models/predictor.hpp"

#include <QWidget>

class QBoxLayout;
class QComboBox;
class QLabel;
class QLineEdit;
class QTableView;

namespace edgewise::ui {

class EvidenceDrawing;

class LinkList : public QWidget {
public:
    explicit LinkList(Predictor& predictor);

private:
    QWidget* makeList();
    QWidget* makeEvidence();
    void choose();
    void showListing();
    void showEvidence();
    void exportList();

    Predictor& predictor_;
    QLabel* title_;
    QLabel* trust_;
    QLabel* remarks_;
    QComboBox* source_;
    QComboBox* top_;
    QLineEdit* node_;
    QBoxLayout* matches_;
    QTableView* table_;
    QLabel* evidenceTitle_;
    EvidenceDrawing* drawing_;
    QLabel* shared_;
    QBoxLayout* features_;
    /// A node has few missing links, so its list has a length of its own. This is that of the list not on show.
    unsigned otherTop_ = 10;
    bool searching_ = false;
    Tasks exports_;
};

} // namespace edgewise::ui
