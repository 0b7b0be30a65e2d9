#include "core/text.h"
#include "importer/wavefront.h"

namespace firsthand {
namespace {

// Takes up to three numbers from the front of `text`. Those that are not there are `otherwise`.
vec3 take_numbers(std::string_view& text, float otherwise) {
    vec3 values(otherwise);
    for (int i = 0; i < 3; ++i) {
        std::string_view rest = text;
        const std::optional<double> value = to_number(take_word(rest));
        if (!value) break;
        values[i] = static_cast<float>(*value);
        text = rest;
    }
    return values;
}

struct MapLine {
    std::string name;
    vec3 offset{0};
    vec3 scale{1};
    float strength = 1;
    bool clamp = false;
};

// Options may come before or after the name, which may have spaces in it.
MapLine read_map_line(std::string_view text) {
    MapLine map;
    std::string_view name;
    while (!text.empty()) {
        const std::string_view word = take_word(text);
        if (word == "-o") {
            map.offset = take_numbers(text, 0);
        } else if (word == "-s") {
            map.scale = take_numbers(text, 1);
        } else if (word == "-clamp") {
            map.clamp = take_word(text) == "on";
        } else if (word == "-bm") {
            map.strength = take_numbers(text, 1).x;
        } else if (word == "-t" || word == "-mm" || word == "-boost" || word == "-texres") {
            take_numbers(text, 0);
        } else if (word == "-blendu" || word == "-blendv" || word == "-cc" || word == "-imfchan" || word == "-type") {
            take_word(text);
        } else {
            name = {name.empty() ? word.begin() : name.begin(), word.end()};
        }
    }
    map.name = name;
    std::erase(map.name, '"');
    return map;
}

class MaterialReader {
public:
    MaterialReader(const std::string& file, RawModel& model) : file_(file), model_(model) {}

    void read(const std::string& keyword, std::string_view rest, int line) {
        line_ = line;
        if (keyword == "kd") material_.color = vec4(to_linear(color("Kd", rest)), material_.color.a);
        if (keyword == "ke") material_.emission = to_linear(color("Ke", rest));
        if (keyword == "ks")
            material_.specular = std::min(2 * largest(color("Ks", rest)), 1.0f);  // Blender's 0.5 is usual.
        if (keyword == "ns") shininess_ = number("Ns", rest);
        if (keyword == "pr") roughness_ = number("Pr", rest);
        if (keyword == "pm") material_.metalness = number("Pm", rest);
        if (keyword == "d") opacity_ = number("d", rest.starts_with("-halo") ? trim(rest.substr(5)) : rest);
        if (keyword == "tr") transparency_ = number("Tr", rest);
        if (keyword == "map_kd") read_map(Slot::color, rest);
        if (keyword == "map_d") read_map(Slot::opacity, rest);
        if (keyword == "map_ke") read_map(Slot::emission, rest);
        if (keyword == "bump" || keyword == "map_bump" || keyword == "norm") read_map(Slot::normal, rest);
        if (keyword == "disp" || keyword == "map_disp") read_map(Slot::height, rest);
        if (keyword == "map_pr") read_map(Slot::roughness, rest);
        if (keyword == "map_pm") read_map(Slot::metalness, rest);
    }

    [[nodiscard]] Material finish() const {
        Material material = material_;
        material.roughness = roughness_.value_or(roughness_of_shininess(shininess_));
        // Exporters disagree on which way Tr runs, but none means by it a surface that cannot be seen at all.
        material.color.a = opacity_.value_or(transparency_ < 1 ? 1 - transparency_ : 1);
        // Beside a map, some write black for "no tint".
        if (material.map(Slot::color) && vec3(material.color) == vec3(0)) material.color += vec4(1, 1, 1, 0);
        if (material.map(Slot::emission) && material.emission == vec3(0)) material.emission = vec3(1);
        if (material.map(Slot::roughness)) material.roughness = material.specular = 1;
        if (material.map(Slot::metalness)) material.metalness = 1;
        drop_false_bump(material, model_);
        return material;
    }

private:
    void read_into(std::span<double> values, const char* keyword, std::string_view text) const {
        const Status status = read_numbers(keyword, text, values);
        if (!status) throw ImportError(Problem{file_, line_, status.problem().message});
    }

    [[nodiscard]] float number(const char* keyword, std::string_view text) const {
        double value = 0;
        read_into({&value, 1}, keyword, take_word(text));
        return static_cast<float>(value);
    }

    [[nodiscard]] vec3 color(const char* keyword, std::string_view text) const {
        if (text.starts_with("spectral") || text.starts_with("xyz")) return vec3(1);
        if (const std::optional<double> grey = to_number(text)) return vec3(static_cast<float>(*grey));
        std::string_view rest = text;
        for (int i = 0; i < 3; ++i) take_word(rest);  // Some add an alpha.
        std::array<double, 3> values{};
        read_into(values, keyword, trim(text.substr(0, text.size() - rest.size())));
        const vec3 given = glm::max(vec3(values[0], values[1], values[2]), 0.0f);
        return largest(given) > 2 && keyword != std::string_view("Ke") ? given / 255.0f : given;
    }

    void read_map(Slot slot, std::string_view text) {
        const MapLine line = read_map_line(text);
        if (line.name.empty()) return;
        Map& map = material_.map(slot);
        map.texture =
            model_.add_texture({{line.name, file_, line_, slot == Slot::normal ? ImageKind::bump : kind_for(slot)}});
        if (slot == Slot::normal) material_.normal_scale = line.strength;
        if (line.clamp) map.sampling = {Wrap::clamp, Wrap::clamp};
        map.uv_transform = flip_uv_transform({line.scale.x, 0, 0, 0, line.scale.y, 0, line.offset.x, line.offset.y, 1});
    }

    const std::string& file_;
    RawModel& model_;
    Material material_ = plain_material;
    float shininess_ = 0;
    float transparency_ = 0;
    std::optional<float> roughness_;
    std::optional<float> opacity_;
    int line_ = 0;
};

}  // namespace

void read_mtl(std::string_view text, const std::string& file, MaterialLibrary& library, RawModel& model) {
    LineReader lines(text);
    std::optional<MaterialReader> reader;
    std::string name;
    while (const std::optional<Line> line = lines.next()) {
        // A texture's name may have a '#' in it.
        std::string_view rest =
            line->text.starts_with("map_") && extension_of(line->text).size() < 2 ? line->whole : line->text;
        const std::string keyword = lowercase(take_word(rest));
        if (keyword == "newmtl") {
            name = rest;
            reader.emplace(file, model);
        }
        if (!reader) continue;
        reader->read(keyword, rest, line->number);
        library[name] = reader->finish();
    }
}

}  // namespace firsthand
