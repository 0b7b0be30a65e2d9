#pragma once

#include "world/content.h"
#include "world/scene_reader.h"

namespace firsthand {

// By name. Each holds the player's two entities, then the whole, then its parts, with their files loaded.
using Prefabs = std::map<std::string, Entities, std::less<>>;

// Finds and loads what a level refers to. A prefab is NAME.scene, NAME.lua or both, in a `prefabs` folder of the game
// or of the kit. A block's keyword, such as Box, is a prefab too.
class Library final : public SceneLibrary {
public:
    // With no behaviour, scripts are not looked at.
    Library(Content& content, Prefabs& prefabs, Behaviour* behaviour, Problems& problems)
        : content_(content), prefabs_(prefabs), behaviour_(behaviour), problems_(problems) {}

    const Entities* prefab(std::string_view name, const Problem& where) override;
    const ScriptInfo* script(const std::string& name, const Problem& where) override;
    void require_file(const std::string& name, const Problem& where) override;
    void require_name(const std::string& name, const std::string& scene, const Problem& where) override;
    [[nodiscard]] bool has_prefab(std::string_view name) const override;
    std::string level_name(const std::string& name, const Path& named_in) override;

    // Those of the game's own, which a script may spawn at any time.
    void load_game_prefabs();

private:
    [[nodiscard]] std::pair<Lookup, Lookup> find_prefab(std::string_view name) const;  // Its scene and its script.
    [[nodiscard]] std::vector<std::string> prefab_names(bool with_kit) const;
    void load_wanted();

    Content& content_;
    Prefabs& prefabs_;
    Behaviour* behaviour_;
    Problems& problems_;
    std::vector<std::string> loading_;
    std::vector<std::pair<std::string, Problem>> wanted_;
    std::map<std::string, const ScriptInfo*> scripts_;
};

}  // namespace firsthand
