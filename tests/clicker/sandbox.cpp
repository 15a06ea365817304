#include "clicker/sandbox.hpp"

#include <QEvent>
#include <QRegularExpression>
#include <fmt/core.h>

// The linker sends the program's calls here, in case a control that leads outside has not been recognised.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" void* __wrap_curl_easy_init() {
    qFatal("a download was about to start");
}

/// QDesktopServices::openUrl()
extern "C" bool __wrap__ZN16QDesktopServices7openUrlERK4QUrl(const QUrl& /*address*/) {
    return true;
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace edgewise::test {

Sandbox::Sandbox() {
    const std::filesystem::path& home = home_.path();
    for (const char* variable :
         {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR", "TMPDIR", "PATH"}) {
        qputenv(variable, home.c_str());
    }
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
    std::filesystem::current_path(home);
    std::filesystem::create_directory(outputFolder());

    std::string edges = "from,to,time\n";
    std::string vectors;
    for (int node = 0; node < 30; ++node) {
        for (int step = 1; step <= 3; ++step) {
            edges += fmt::format("<b>&{},<b>&{},{}\n", node, (node + step) % 30, 1'700'000'000 + (step * 100) + node);
        }
        vectors += fmt::format("<b>&{} {} {}\n", node, node % 7, node % 5);
    }
    const std::string project = readFile(EDGEWISE_FIXTURE_DIR "/format-1.edgewise");
    const std::vector<std::pair<const char*, std::string>> contents{
        {"saved.edgewise", project},
        {"taken.edgewise", project},
        {"cut.edgewise", project.substr(0, 5000)},
        {"study.toml", readFile(EDGEWISE_FIXTURE_DIR "/format-1.toml")},
        {"plain.toml", "network = ['builtin:karate', 'ring.csv', 'gone.csv']\nmethod = ['katz', 'arope']\n"},
        {"quick.toml", "network = ['builtin:karate', 'ring.csv']\nmethod = ['jaccard', 'arope']\ndimension = [2, 4]\n"},
        {"broken.toml", "network = ["},
        {"ring.csv", edges},
        {"ragged.txt", "1 2 3\n4\n5;6\n"},
        {"pair.txt", "a b\n"},
        {"empty.txt", ""},
        {"vectors.emb", vectors}};
    for (const auto& [name, content] : contents) {
        writeFile(files_.emplace_back(home / name), content);
    }
    files_.push_back(outputFolder());
}

bool Sandbox::eventFilter(QObject* watched, QEvent* event) {
    static const QRegularExpression leadsOutside("^(Download|Try it|Run them|Jobs run)");
    if (event->type() == QEvent::Show && (watched->inherits("QAbstractButton") || watched->inherits("QComboBox")) &&
        leadsOutside.match(watched->objectName()).hasMatch()) {
        watched->blockSignals(true);
    }
    return false;
}

} // namespace edgewise::test
