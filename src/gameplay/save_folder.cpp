#include "gameplay/save_folder.h"

#include <algorithm>
#include <chrono>

#include "gameplay/save_file.h"

namespace firsthand {

Path save_path(const Game& game, std::string_view slot) {
    std::error_code ignored;
    std::filesystem::create_directories(data_folder(game) / "saves", ignored);
    return data_folder(game) / "saves" / (safe_file_name(slot) + ".save");
}

std::vector<SaveInfo> list_saves(const Game& game) {
    using namespace std::chrono;
    std::vector<std::pair<std::filesystem::file_time_type, SaveInfo>> dated;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(data_folder(game) / "saves", ignored)) {
        if (entry.path().extension() != ".save") continue;
        const auto time = entry.last_write_time(ignored);
        SaveInfo save{entry.path().stem(), entry.path()};
        save.written = duration_cast<seconds>(file_clock::to_sys(time).time_since_epoch()).count();
        if (const Result<Value> about = read_save(save.file, "about")) {
            save.level = (*about)["level"].text();
            save.seconds = (*about)["seconds"].number().value_or(0);
        } else {
            save.problem = about.problem();
        }
        dated.emplace_back(time, std::move(save));
    }
    std::ranges::sort(dated, [](const auto& a, const auto& b) { return a.first > b.first; });
    std::vector<SaveInfo> saves;
    for (auto& [time, save] : dated) saves.push_back(std::move(save));
    return saves;
}

}  // namespace firsthand
