// The page that trains a method on a whole network, and lists its likeliest missing links.
#pragma once

#include "models/predictor.hpp"

#include <QTimer>
#include <QWidget>

class QComboBox;
class QLabel;
class QProgressBar;
class QPushButton;
class QStackedWidget;

namespace edgewise::ui {

class PredictPage : public QWidget {
    Q_OBJECT

public:
    explicit PredictPage(Workspace& workspace);

signals:
    void networksWanted();

private:
    QLayout* makeControls();
    void showNetworks();
    void showState();
    void start(const std::filesystem::path& pairs = {});

    Workspace& workspace_;
    Predictor predictor_;
    QComboBox* network_;
    QComboBox* method_;
    QComboBox* operator_;
    QPushButton* predict_ = nullptr;
    QPushButton* scorePairs_ = nullptr;
    QPushButton* cancel_ = nullptr;
    QProgressBar* progress_;
    QLabel* problem_;
    QStackedWidget* body_;
    QTimer ticker_;
};

} // namespace edgewise::ui
