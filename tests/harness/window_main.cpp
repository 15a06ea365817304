// Runs tests of the window off screen, with settings and application data in a temporary folder.
#include "harness/harness.hpp"
#include "window/main_window.hpp"

#include <QApplication>

int main(int argc, char** argv) {
    const edgewise::test::Folder home;
    qputenv("XDG_CONFIG_HOME", home.path("config").c_str());
    qputenv("XDG_DATA_HOME", home.path("data").c_str());
    qputenv("XDG_CACHE_HOME", home.path("cache").c_str());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QApplication::setQuitOnLastWindowClosed(false);
    edgewise::ui::setUpApplication();
    const int status = edgewise::test::runEnrolled(argc, argv);
    edgewise::ui::waitForBackgroundWork();
    return status;
}
