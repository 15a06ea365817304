// A prediction's answer: how far to trust it, its links, and the evidence for the selected one.
#pragma once

#include "models/predictor.hpp"

#include <QWidget>

class QBoxLayout;
class QComboBox;
class QLabel;
class QLineEdit;
class QSpinBox;
class QTreeView;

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
    QSpinBox* top_;
    QLineEdit* node_;
    QBoxLayout* matches_;
    QTreeView* table_;
    QLabel* evidenceTitle_;
    EvidenceDrawing* drawing_;
    QLabel* shared_;
    QBoxLayout* features_;
    Tasks exports_;
};

} // namespace edgewise::ui
