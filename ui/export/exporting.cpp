#include "export/exporting.hpp"

#include "analysis/fixed_grids.hpp"
#include "analysis/long_table.hpp"
#include "analysis/markup.hpp"
#include "analysis/pivot_grid.hpp"
#include "analysis/report.hpp"
#include "common/strings.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

#include <QRegularExpression>

#include <map>

namespace edgewise::ui {
namespace {

/// With the view's title at the head of its caption.
Grid titledGrid(const ViewData& data) {
    Grid grid = data.grid;
    grid.caption += data.view.chart == Chart::Table ? "" : keyToMarks(grid);
    if (const std::string& title = data.view.title; !title.empty()) {
        grid.caption = title + (title.ends_with('.') || title.ends_with('?') ? " " : ". ") + grid.caption;
    }
    return grid;
}

ReportSection sectionOf(const ViewDataPointer& data) {
    const View& view = data->view;
    ReportSection section;
    section.title = view.title.empty() ? view.name : view.name + ": " + view.title;
    if (data->isEmpty()) {
        section.table = "<p>" + escaped(data->grid.caption, Markup::Html) + "</p>\n";
        return section;
    }
    section.table = render(titledGrid(*data), Markup::Html);
    const bool drawn = showsPivot(view.chart) && view.chart != Chart::Table;
    section.folded = drawn || view.chart == Chart::Results;
    if (drawn) {
        const QByteArray svg = drawPicture(data, PictureFormat::Svg, {.titleAndCaption = false}).bytes;
        section.picture =
            svg.mid(svg.indexOf("<svg")).toStdString() + "<p>" + escaped(data->grid.caption, Markup::Html) + "</p>\n";
    }
    return section;
}

std::string reportOf(const ViewSources& sources, const std::vector<ViewDataPointer>& views, const std::string& title) {
    Report report;
    report.title = title;
    for (const ViewDataPointer& data : views) {
        report.sections.push_back(sectionOf(data));
    }
    report.findings = findingsOf(sources.table);
    std::vector<View> shown(views.size());
    std::ranges::transform(views, shown.begin(), &ViewData::view);
    for (const Finding& finding : report.findings.list) {
        report.findingSections.push_back(placeAmong(shown, finding.view));
        if (shown.size() > report.sections.size()) {
            report.sections.push_back(sectionOf(viewData(sources, shown.back(), RunContext())));
        }
    }
    report.experimentFile = reproducingToml(*sources.project());
    return toHtml(report, *sources.table);
}

std::vector<ViewDataPointer> dataOf(const ViewSources& sources, const std::vector<View>& views,
                                    const RunContext& context) {
    std::vector<ViewDataPointer> all;
    all.reserve(views.size());
    for (const View& view : views) {
        all.push_back(viewData(sources, view, context));
    }
    return all;
}

constexpr const char* reportName = "report.html";

QStringList stemsOf(const std::vector<View>& views) {
    QStringList stems;
    for (const View& view : views) {
        QString stem = fileStem(view.name);
        for (int number = 2; stems.contains(stem); ++number) {
            stem = fileStem(view.name) + '_' + QString::number(number);
        }
        stems << stem;
    }
    return stems;
}

bool suits(ExportFormat format, const View& view) {
    return view.chart != Chart::Results || format == ExportFormat::Csv;
}

} // namespace

const std::vector<ExportName>& exportNames() {
    static const std::vector<ExportName> all{
        {ExportFormat::Svg, "svg", QObject::tr("SVG picture"), "image/svg+xml"},
        {ExportFormat::Pdf, "pdf", QObject::tr("PDF picture"), "application/pdf"},
        {ExportFormat::Png, "png", QObject::tr("PNG picture"), "image/png"},
        {ExportFormat::Csv, "csv", QObject::tr("CSV table"), "text/csv"},
        {ExportFormat::Markdown, "md", QObject::tr("Markdown table"), "text/markdown"},
        {ExportFormat::Latex, "tex", QObject::tr("LaTeX table"), "text/x-tex"}};
    return all;
}

std::optional<PictureFormat> pictureFormat(ExportFormat format) {
    static const std::map<ExportFormat, PictureFormat> pictures{{ExportFormat::Svg, PictureFormat::Svg},
                                                                {ExportFormat::Pdf, PictureFormat::Pdf},
                                                                {ExportFormat::Png, PictureFormat::Png}};
    return pictures.contains(format) ? std::optional(pictures.at(format)) : std::nullopt;
}

QByteArray exported(const ViewSources& sources, const ViewDataPointer& data, ExportFormat format,
                    const PictureOptions& options) {
    if (const auto picture = pictureFormat(format)) {
        return drawPicture(data, *picture, options).bytes;
    }
    if (data->isEmpty()) {
        throw InputError(data->grid.caption);
    }
    if (format == ExportFormat::Csv && data->view.chart == Chart::Results) {
        return QByteArray::fromStdString(toCsv(filteredRows(*sources.table, data->view)));
    }
    const Markup markup =
        format == ExportFormat::Csv ? Markup::Csv : (format == ExportFormat::Latex ? Markup::Latex : Markup::Markdown);
    return QByteArray::fromStdString(render(titledGrid(*data), markup));
}

std::string htmlReport(const ViewSources& sources, const std::vector<View>& views, const std::string& title,
                       const RunContext& context) {
    return reportOf(sources, dataOf(sources, views, context), title);
}

QString fileStem(const std::string& viewName) {
    static const QRegularExpression others("[^\\p{L}\\p{N}]+");
    constexpr int longest = 60;
    const QString stem = qt(viewName).toLower().left(longest).split(others, Qt::SkipEmptyParts).join('-');
    return stem.isEmpty() ? "view" : stem;
}

QStringList exportedNames(const std::vector<View>& views) {
    const QStringList stems = stemsOf(views);
    QStringList names;
    for (int index = 0; index < stems.size(); ++index) {
        for (const ExportName& name : exportNames()) {
            if (suits(name.format, views[index])) {
                names << stems[index] + '.' + name.suffix;
            }
        }
    }
    return names << reportName;
}

FolderExport exportAll(const ViewSources& sources, const std::vector<View>& views, const std::string& title,
                       const std::filesystem::path& folder, const PictureOptions& options, const RunContext& context) {
    if (std::error_code error; !std::filesystem::create_directories(folder, error) && error) {
        throw InputError(folder.string() + ": cannot make this folder: " + error.message());
    }
    FolderExport outcome;
    const auto write = [&](const QString& name, const std::function<std::string()>& content) {
        try {
            writeFile(folder / toPath(name), content());
            ++outcome.files;
        } catch (const InputError& error) {
            const std::string reason = error.what();
            outcome.failures.push_back(reason.starts_with(folder.string()) ? reason
                                                                           : name.toStdString() + ": " + reason);
        }
    };
    const std::vector<ViewDataPointer> all = dataOf(sources, views, context);
    const QStringList stems = stemsOf(views);
    for (int index = 0; index < stems.size(); ++index) {
        const ViewDataPointer& data = all[index];
        if (data->isEmpty()) {
            outcome.skipped.push_back(data->view.name + ": " + data->grid.caption);
            continue;
        }
        for (const ExportName& name : exportNames()) {
            if (suits(name.format, data->view)) {
                context.progress(0);
                write(stems[index] + '.' + name.suffix,
                      [&] { return exported(sources, data, name.format, options).toStdString(); });
            }
        }
    }
    write(reportName, [&] { return reportOf(sources, all, title); });
    return outcome;
}

FolderExport exportProject(const std::filesystem::path& path, const std::filesystem::path& folder,
                           const PictureOptions& options) {
    const auto project = std::make_shared<const Project>(path, Project::Access::Read);
    ViewSources sources;
    sources.table = makeSnapshot(project->rows());
    sources.inputs = project->inputs();
    sources.project = [project]() -> const auto& { return project; };
    return exportAll(sources, project->views(), path.stem().string(), folder, options, RunContext());
}

} // namespace edgewise::ui
