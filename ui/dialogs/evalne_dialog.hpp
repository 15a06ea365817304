// Opening an EvalNE configuration: what does not carry over, and which commands built-in methods could replace.
#pragma once

#include "evalne/setup.hpp"

class QWidget;

namespace edgewise::ui {

/// `then` is not called if the user cancels, or if a setting blocks.
void reviewEvalne(QWidget* parent, const std::filesystem::path& path, const EvalneSetup& setup,
                  const std::function<void(const Experiment&)>& then);

} // namespace edgewise::ui
