#include "common/strings.hpp"
#include "export/exporting.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "window/main_window.hpp"

#include <QApplication>
#include <QCommandLineParser>
#include <QLoggingCategory>
#include <fmt/core.h>

#include <algorithm>
#include <clocale>
#include <csignal>

namespace {

using namespace edgewise;
using namespace edgewise::ui;

/// The same as the command line's.
enum ExitStatus { Success, Failure, BadInput };

int exportViews(const QCommandLineParser& parser, const std::vector<std::filesystem::path>& paths) {
    try {
        if (paths.size() != 1 || parser.value("export").isEmpty()) {
            throw InputError("--export needs one project and a folder: edgewise PROJECT --export DIR");
        }
        const PictureOptions options =
            pictureOptions(parser.value("width"), parser.value("height"), parser.value("dpi"));
        const FolderExport outcome = exportProject(paths.front(), toPath(parser.value("export")), options);
        for (const std::string& reason : outcome.skipped) {
            fmt::print(stderr, "edgewise: left out {}\n", printable(reason));
        }
        for (const std::string& reason : outcome.failures) {
            fmt::print(stderr, "edgewise: {}\n", printable(reason));
        }
        fmt::print(stderr, "Wrote {} to {}\n", counted(outcome.files, "file"),
                   printable(parser.value("export").toStdString()));
        return outcome.failures.empty() ? Success : Failure;
    } catch (const InputError& error) {
        fmt::print(stderr, "edgewise: {}\n", printable(error.what()));
        return BadInput;
    }
}

int showWindow(const std::vector<std::filesystem::path>& paths) {
    MainWindow window;
    window.show();
    window.open(paths);
    return QApplication::exec();
}

bool needsNoDisplay(std::string_view argument) {
    return argument.starts_with("--export") || argument == "--help" || argument == "-h" || argument == "--version" ||
           argument == "-v";
}

} // namespace

int main(int argc, char** argv) {
    if (std::any_of(argv + 1, argv + argc, needsNoDisplay)) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        QLoggingCategory::setFilterRules("default.warning=false"); // Qt would warn that there is no desktop session
    }
    const QApplication application(argc, argv);
    std::setlocale(LC_NUMERIC, "C"); // Qt adopts the user's locale, whose decimal comma would mislead C libraries
    std::signal(SIGXFSZ, SIG_IGN);   // a limit on file sizes then fails the write, as a full disk does
    setUpApplication();

    QCommandLineParser parser;
    parser.setApplicationDescription("Finds out which method best predicts the links of a network.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOptions(
        {{"export", "Write every view of a project, and a report, to this folder. No window opens.", "DIR"},
         {"width", "Of exported pictures, in millimetres. Default: to fit.", "MM"},
         {"height", "Of exported pictures, in millimetres. Default: to fit.", "MM"},
         {"dpi", "Of exported PNG files. Default: 300.", "N"}});
    parser.addPositionalArgument("FILE", "Networks, a .toml experiment or a .edgewise project.", "[FILE...]");
    if (!parser.parse(QApplication::arguments())) {
        fmt::print(stderr, "edgewise: {}\n", printable(parser.errorText().toStdString()));
        return BadInput;
    }
    parser.process(application);
    std::vector<std::filesystem::path> paths;
    for (const QString& argument : parser.positionalArguments()) {
        if (!argument.isEmpty()) {
            paths.push_back(toPath(argument));
        }
    }
    const int status = parser.isSet("export") ? exportViews(parser, paths) : showWindow(paths);
    waitForBackgroundWork();
    return status;
}
