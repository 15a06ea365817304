// Running the built command line.
#pragma once

#include "harness/harness.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace edgewise::test {

/// edgewise-cli, started in a folder that also takes its temporary files.
class Cli : public QProcess {
public:
    Cli(const Folder& folder, const QString& words) {
        const QString path = QString::fromStdString(folder.path().string());
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("TMPDIR", path);
        environment.insert("XDG_CACHE_HOME", path + "/cache");
        setProcessEnvironment(environment);
        setWorkingDirectory(path);
        start(QString::fromStdString(builtProgram("edgewise-cli").string()), words.split(' '));
    }
};

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;

    [[nodiscard]] QJsonDocument json() const { return QJsonDocument::fromJson(QByteArray::fromStdString(out)); }

    [[nodiscard]] QVariantList column(const QString& name) const {
        QVariantList values;
        for (const auto record : json().array()) {
            values.append(record.toObject().value(name).toVariant());
        }
        return values;
    }
};

inline Outcome finish(Cli& cli) {
    cli.waitForFinished(300000);
    return {cli.exitCode(), cli.readAllStandardOutput().toStdString(), cli.readAllStandardError().toStdString()};
}

inline Outcome call(const Folder& folder, const QString& words) {
    Cli cli(folder, words);
    return finish(cli);
}

} // namespace edgewise::test
