#include <regex>

#include "core/text.h"
#include "gameplay/weapon_file.h"
#include "script/scripts.h"
#include "support/sandbox.h"
#include "world/blocks.h"

namespace firsthand::test {
namespace {

struct Listing {
    std::string lead;  // The paragraph before it.
    std::string language;
    std::string text;
};

class Docs : public Sandbox {
protected:
    static std::string page(const Path& name) {
        return *read_text(real_path(kit_folder()).parent_path() / "docs" / name);
    }

    static std::vector<Listing> listings(const Path& name) {
        const std::string text = page(name);
        std::vector<Listing> found;
        for (std::size_t start = text.find("\n\n```"); start != std::string::npos;) {
            const std::size_t lead = text.rfind("\n\n", start - 1);
            const std::size_t first = text.find('\n', start + 2) + 1;
            const std::size_t end = text.find("```", first);
            found.push_back({text.substr(lead, start - lead), text.substr(start + 5, first - start - 6),
                             text.substr(first, end - first)});
            start = text.find("\n\n```", end);
        }
        return found;
    }

    static std::string listing(const Path& name, const std::string& language) {
        const std::vector<Listing> all = listings(name);
        return all.at(std::ranges::find(all, language, &Listing::language) - all.begin()).text;
    }

    // As a reader would, but with no window.
    void type_commands(const std::string& text) {
        for (LineReader lines(text); const std::optional<Line> line = lines.next();) {
            Arguments arguments;
            for (std::string_view rest = line->text.substr(line->text.find(' ')); !rest.empty();)
                arguments.emplace_back(take_word(rest));
            if (arguments[0] == "play") {
                arguments[0] = "simulate";
                arguments.insert(arguments.end(), {"--ticks", "2000"});
            }
            outcome = run(arguments);
            EXPECT_EQ(outcome.status, 0) << line->text << '\n' << outcome.err << outcome.out.substr(0, 1000);
        }
    }

    void edit_as_told(const Listing& step) {
        std::smatch told;
        ASSERT_TRUE(
            std::regex_search(step.lead, told, std::regex("(this\\s+to|this\\s+in|these\\s+from)\\s+`([^`]+)`:$")))
            << step.lead;
        const Path file = Path("mygame") / told.str(2);
        std::string text = told.str(1).ends_with("in") ? "" : *read_text(path(file));
        if (told.str(1).ends_with("from")) {
            ASSERT_THAT(text, HasSubstr(step.text));
            text.erase(text.find(step.text), step.text.size());
        } else {
            text += '\n' + step.text;
        }
        write(file, text);
    }

    Outcome outcome;
};

TEST_F(Docs, TheTutorialBuildsAGameThatItsBotWins) {
    for (const Listing& step : listings("tutorial.md"))
        step.language == "sh" ? type_commands(step.text) : edit_as_told(step);
    EXPECT_THAT(outcome.out, HasSubstr(R"({"type":"win"})"));
}

TEST_F(Docs, TheListingsMakeAGameThatRuns) {
    write("game/game.toml", listing("scenes.md", "toml") + listing("sound.md", "toml"));
    write("game/levels/first.scene", listing("scenes.md", "scene") + listing("entities.md", "scene") +
                                         listing("sound.md", "scene") +
                                         "Trigger\nScript mine.lua\nFuse 0.1\nPosition 0 1 5");
    write("game/mine.lua", listing("scripts.md", "lua"));
    write("game/game.lua", "return {}");
    for (const char* name : {"snow1.ogg", "snow2.ogg"})
        write(Path("game/sounds") / name, *read_file(kit_folder() / "sounds/button.ogg"));
    write("walk.txt", listing("input.md", "input"));
    outcome = run({"simulate", "game", "--input", "walk.txt", "--ticks", "45"});
    EXPECT_EQ(outcome.err, "");
    EXPECT_THAT(outcome.out, HasSubstr(R"({"type":"jump"})"));
    EXPECT_THAT(outcome.out, HasSubstr(R"({"type":"damage","amount":40,"target":"player"})"));
}

TEST_F(Docs, TheListingsOfPortalsPuzzlesAndStatesDoAsTheySay) {
    const auto trace_of = [&](const std::string& scene, const std::string& input) {
        outcome = run({"simulate", write("a.scene", scene), "--input", write("in.txt", input), "--ticks", "330"});
        EXPECT_EQ(outcome.err, "");
        return outcome.out;
    };
    EXPECT_THAT(trace_of(listing("portals.md", "scene"), "0 move 0 1"),
                HasSubstr(R"("portal":"doorway","target":"trapdoor")"));
    EXPECT_THAT(trace_of(listing("puzzles.md", "scene"), ""), HasSubstr(R"({"type":"opened","name":"gate"})"));
    write("lamp.lua", listings("scripts.md").at(1).text);
    EXPECT_THAT(trace_of(floor_block + "Player 0 0 0\nBox\nPosition 0 1.5 -2\nScript lamp.lua", "1 tap use"),
                HasSubstr(R"("from":"lit","name":"","to":"dark")"));
}

TEST_F(Docs, TheListingsOfWeaponsMakeAMace) {
    write("game/game.toml", "start = 'a.scene'\n[player]\nitems = ['mace']");
    write("game/a.scene", floor_block + "Player 0 0 0\nCharacter\nName foe\nHealth 99\nPosition 0 0 -2");
    write("game/prefabs/mace.scene", listing("weapons.md", "scene"));
    write("game/mace.toml", listing("weapons.md", "toml"));
    outcome = run({"simulate", "game", "--input", write("in.txt", "1 tap primary"), "--ticks", "45"});
    EXPECT_EQ(outcome.err, "");
    EXPECT_THAT(outcome.out, HasSubstr(R"({"type":"damage","amount":45,"target":"foe"})"));
    for (const Fields fields : {Move::fields(), Pose::fields(), WeaponFile::fields()}) {
        for (const Field& field : fields)
            EXPECT_THAT(page("weapons.md"), HasSubstr('`' + std::string(field.name) + '`'));
    }
}

TEST_F(Docs, NameEveryPropertyAndSetting) {
    const std::string scenes = page("scenes.md") + page("looks.md") + page("effects.md") + page("entities.md") +
                               page("sound.md") + page("portals.md") + page("weapons.md") + page("characters.md") +
                               page("animation.md");
    for (const Block& block : scene_blocks()) {
        Entities entities;
        const EntityId id = entities.create();
        for (const std::size_t type : block.components) entities.edit(type, id);
        for (const std::string& name :
             block.keyword == "Skybox" ? std::vector<std::string>() : field_names(entities, id))
            EXPECT_TRUE(name == block.inline_field || scenes.find('`' + scene_spelling(name)) != std::string::npos)
                << name;
    }
    for (const Fields fields : {PlayerTuning::fields(), PlayerTuning::move_fields()}) {
        for (const Field& field : fields)
            EXPECT_THAT(page("movement.md"), HasSubstr('`' + std::string(field.name) + '`'));
    }
}

TEST_F(Docs, TheLuaReferenceIsWhatTheBindingsGive) {
    EXPECT_TRUE(page("lua-reference.md") == lua_reference()) << "Run: firsthand api --markdown > docs/lua-reference.md";
    EXPECT_FALSE(find_syntax_error(write("api.lua", lua_annotations())));
    EXPECT_THAT(lua_annotations(), HasSubstr("---@param options? Entity|table\n---@return Hit?\nfunction "
                                             "space.ray(from, direction, reach, options) end"));
}

}  // namespace
}  // namespace firsthand::test
