// Reads an EvalNE file key by key, and keeps the account of what was used, refused or passed over.
#pragma once

#include "evalne/ini.hpp"
#include "evalne/ini_setting.hpp"
#include "evalne/setup.hpp"

#include <set>

namespace edgewise {

class Translation {
public:
    explicit Translation(const std::filesystem::path& path);

    using Use = std::function<void(const IniSetting&)>;

    /// `use` is not called for a blank or missing key. Whatever it refuses becomes a remark that blocks.
    void read(const char* section, const char* key, const Use& use);
    /// A key that the task needs. Blank, it leaves Edgewise's default, and says so.
    void readOption(const char* section, const char* key, const char* option,
                    const std::function<std::string(const IniSetting&)>& value = &IniSetting::text);
    /// One item per line. EvalNE reads a list that begins below its key as empty.
    void readLines(const char* section, const char* key, const std::function<void(const Values&)>& use);
    /// One word for each of `count` networks or methods. EvalNE does not look at any beyond those.
    void readEach(const char* section, const char* key, std::size_t count,
                  const std::function<void(std::size_t, const std::string&)>& use);

    void remark(const IniSetting& setting, std::string text);
    /// Remarks on every key that has not been read.
    void listTheRest();

    Experiment& experiment() { return setup.experiment; }
    [[nodiscard]] bool is(std::string_view task) const { return setup.experiment.tasks.front() == task; }

    EvalneSetup setup;
    /// Where relative paths start.
    std::filesystem::path folder;

private:
    IniFile file_;
    std::set<const IniEntry*> taken_;
};

} // namespace edgewise
