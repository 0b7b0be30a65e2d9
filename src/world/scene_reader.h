#pragma once

#include "world/behaviour.h"
#include "world/entities.h"

namespace firsthand {

// What a scene's text refers to. Whatever is not found has been reported at `where`, and is null.
class SceneLibrary {
public:
    virtual ~SceneLibrary() = default;

    virtual const Entities* prefab(std::string_view name, const Problem& where) = 0;
    virtual const ScriptInfo* script(const std::string& name, const Problem& where) = 0;
    virtual void require_file(const std::string& name, const Problem& where) = 0;
    virtual void require_name(const std::string& name, const std::string& scene, const Problem& where) = 0;
    [[nodiscard]] virtual bool has_prefab(std::string_view name) const = 0;

    // A file's name as the level's own scene would write it, since a prefab's are looked up from the prefab.
    virtual std::string level_name(const std::string& name, const Path& named_in) = 0;
};

// Makes the player's two entities, then those of each block of a .scene file's text. It reads on past a fault, so
// that all are reported. `file` is the scene's name in problems.
[[nodiscard]] Entities read_scene(std::string_view text, const std::string& file, SceneLibrary& library,
                                  Problems& problems);

// The same, but the first block is the whole and the others become its parts. `script` is for a whole that names none.
[[nodiscard]] Entities read_prefab(std::string_view text, const std::string& file, const std::string& script,
                                   SceneLibrary& library, Problems& problems);

// A store with only the player's entities.
[[nodiscard]] Entities new_entities(std::uint32_t next_serial = 1);

// The first entity of a prefab or a scene, after the player's.
inline constexpr EntityId first_entity{2, 3};

// Copies all of `from` but the player into `to`, and returns the copies by their originals' indices. `serial_for` gives
// each its serial, 0 for a new one, or no_index to leave it out.
std::vector<EntityId> copy_entities(const Entities& from, Entities& to,
                                    FunctionRef<std::uint32_t(EntityId original)> serial_for);

}  // namespace firsthand
