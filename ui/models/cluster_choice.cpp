#include "models/cluster_choice.hpp"

#include "common/strings.hpp"

#include <QSettings>

namespace edgewise::ui {

ClusterChoice rememberedCluster(const std::filesystem::path& project) {
    const QSettings stored;
    const QVariant own = stored.value("slurm/projects").toMap().value(pathText(project));
    const QVariantMap values = (own.isValid() ? own : stored.value("slurm/last")).toMap();
    ClusterChoice choice{.isChosen = own.isValid()};
    for (auto value = values.begin(); value != values.end(); ++value) {
        choice.settings[value.key().toStdString()] = value->toString().toStdString();
    }
    return choice;
}

void rememberCluster(const std::filesystem::path& project, const ClusterChoice& choice) {
    QSettings stored;
    QVariantMap projects = stored.value("slurm/projects").toMap();
    if (choice.isChosen) {
        QVariantMap values;
        for (const auto& [id, text] : choice.settings) {
            values[qt(id)] = qt(text);
        }
        stored.setValue("slurm/last", values);
        projects[pathText(project)] = values;
    } else if (projects.remove(pathText(project)) == 0) {
        return;
    }
    stored.setValue("slurm/projects", projects);
}

} // namespace edgewise::ui
