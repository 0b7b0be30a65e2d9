#include "support/sandbox.h"
#include "world/blocks.h"

namespace firsthand::test {
namespace {

class Docs : public Sandbox {
protected:
    static std::string page(const Path& name) {
        return *read_text(std::filesystem::canonical(program_folder() / "kit").parent_path() / "docs" / name);
    }

    static std::string listing(const Path& name, const std::string& language) {
        const std::string text = page(name);
        const std::size_t start = text.find("```" + language + '\n');
        if (start == std::string::npos) throw std::runtime_error("no such listing");
        const std::size_t first = text.find('\n', start);
        return text.substr(first, text.find("```", first) - first);
    }
};

TEST_F(Docs, TheListingsMakeAGameThatRuns) {
    write("game/game.toml", listing("scenes.md", "toml"));
    write("game/levels/first.scene", listing("scenes.md", "scene"));
    write("walk.txt", listing("input.md", "input"));
    const Outcome outcome = run({"simulate", "game", "--input", "walk.txt", "--ticks", "45"});
    EXPECT_EQ(outcome.err, "");
    EXPECT_THAT(outcome.out, HasSubstr(R"({"type":"jump"})"));
}

TEST_F(Docs, NameEveryPropertyAndSetting) {
    const std::string scenes =
        page("scenes.md") + page("looks.md") + page("effects.md") + page("entities.md") + page("sound.md");
    for (const Block& block : scene_blocks()) {
        for (const std::size_t type : block.components) {
            for (const Field& field : block.keyword == "Skybox" ? Fields() : component_types()[type].fields) {
                if (field.name == block.inline_field || field.rules.hidden) continue;
                EXPECT_NE(scenes.find('`' + scene_spelling(field.name)), std::string::npos) << field.name;
            }
        }
    }
    for (const Fields fields : {PlayerTuning::fields(), PlayerTuning::move_fields()}) {
        for (const Field& field : fields)
            EXPECT_THAT(page("movement.md"), HasSubstr('`' + std::string(field.name) + '`'));
    }
}

}  // namespace
}  // namespace firsthand::test
