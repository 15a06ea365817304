// Chooses at random what someone at the window does next.
#pragma once

#include "clicker/sandbox.hpp"
#include "support/random.hpp"

#include <QPoint>

#include <deque>
#include <functional>

class QFileDialog;
class QWidget;

namespace edgewise::test {

/// One event each. Any may open a menu or dialog with an event loop of its own, in which the next ones then happen.
using Steps = std::deque<std::function<void()>>;

struct Action {
    QString description;
    Steps steps;
};

class Clicker {
public:
    Clicker(std::uint64_t seed, const Sandbox& sandbox) : random_(Key{seed}), sandbox_(sandbox) {}

    /// In the open menu or dialog, or else in the window.
    Action next(QWidget& window);

private:
    Action answer(QFileDialog& dialog);
    Action inPopup(QWidget& popup);
    Action atWindow(QWidget& window);
    Action onControl(QWidget& front);
    Action withMouse(QWidget& control);
    Action withKeyboard(QWidget& control);
    QPoint pointIn(QWidget& control);

    bool chance(int percent) { return random_.below(100) < percent; }

    template <typename List>
    auto oneOf(const List& list) {
        return list[random_.below(list.size())];
    }

    Random random_;
    const Sandbox& sandbox_;
};

} // namespace edgewise::test
