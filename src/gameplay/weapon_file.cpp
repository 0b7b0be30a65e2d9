#include "gameplay/weapon_file.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "core/text.h"
#include "physics/mover.h"
#include "physics/ticks.h"

namespace firsthand {
namespace {

constexpr FieldRules seconds{.least = 0, .most = 60};
constexpr FieldRules amount{.least = 0, .most = 1e6};
constexpr FieldRules speeds{.least = 0, .most = 1000};
constexpr FieldRules angles{.least = -360, .most = 360};
constexpr FieldRules cone{.least = 0, .most = 180};
constexpr std::array<std::string_view, 4> kinds{"swing", "parry", "shot", "reload"};

int line_of(const toml::node& node) {
    return static_cast<int>(node.source().begin.line);
}

Result<toml::table> parse(std::string_view text, const Path& path) {
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        return Problem{path, static_cast<int>(error.source().begin.line), std::string(error.description())};
    }
}

Value value_of(const toml::node& node) {
    if (node.is_boolean()) return node.value_or(false);
    if (node.is_number()) return node.value_or(0.0);
    return node.is_string() ? Value(node.as_string()->get()) : Value::table();
}

class WeaponReader {
public:
    WeaponReader(WeaponFile& file, Problems& problems) : file_(file), problems_(problems) {}

    void read(const toml::table& root) {
        for (const auto& [key, node] : root) {
            if (key != "moves" && key != "poses") {
                set(WeaponFile::fields(), &file_, key.str(), node, {"moves", "poses"});
            } else if (const toml::table* all = table_of(key.str(), node)) {
                for (const auto& [name, each] : *all) read_member(key == "moves", std::string(name.str()), each);
            }
        }
        std::ranges::sort(file_.moves, {}, [](const Move& move) { return std::pair(move.line, move.name); });
        std::vector<std::string> names;
        for (const Move& move : file_.moves) names.push_back(move.name);
        for (const Move& move : file_.moves) {
            if (!move.next.empty() && file_.find(move.next) == nullptr)
                problems_.error({file_.path, move.line,
                                 fmt::format("there is no move {}; {}", quote(move.next), suggest(move.next, names))});
        }
        for (const Move& move : file_.moves) find_idle_settings(move);
        for (const auto& [name, line] : pose_lines_) check_pose_name(name, line);
    }

private:
    void error(const toml::node& node, std::string message) {
        problems_.error({file_.path, line_of(node), std::move(message)});
    }

    const toml::table* table_of(std::string_view name, const toml::node& node) {
        if (!node.is_table()) error(node, fmt::format("{} must be a table", name));
        return node.as_table();
    }

    void read_member(bool is_move, const std::string& name, const toml::node& node) {
        const toml::table* table = table_of(name, node);
        if (table == nullptr) return;
        if (!is_move) pose_lines_.emplace_back(name, line_of(node));
        void* owner =
            is_move ? static_cast<void*>(&file_.moves.emplace_back(Move{name, line_of(node)})) : &file_.poses[name];
        for (const auto& [key, value] : *table)
            set(is_move ? Move::fields() : Pose::fields(), owner, key.str(), value, {});
    }

    void set(Fields fields, void* owner, std::string_view key, const toml::node& node, std::vector<std::string> known) {
        const Field* field = find_field(fields, key);
        for (const Field& each : fields) known.emplace_back(each.name);
        if (field == nullptr)
            return error(node, fmt::format("unknown setting {}; {}", quote(key), suggest(key, known)));
        Value value = value_of(node);
        const bool is_pair = std::holds_alternative<dvec2*>(field->in(owner));
        if (is_pair || std::holds_alternative<dvec3*>(field->in(owner))) {
            const toml::array* list = node.as_array();
            const std::size_t count = is_pair ? 2 : 3;
            if (list == nullptr || list->size() != count ||
                !std::all_of(list->begin(), list->end(), [](const auto& each) { return each.is_number(); }))
                return error(node, fmt::format("{} takes a list of {} numbers", key, count));
            value = dvec3((*list)[0].value_or(0.0), (*list)[1].value_or(0.0), is_pair ? 0 : (*list)[2].value_or(0.0));
        }
        if (const Status put = put_field(*field, owner, value); !put) error(node, put.problem().message);
    }

    void find_idle_settings(const Move& move) {
        const Move& first = *std::ranges::find(file_.moves, move.action, &Move::action);
        if (!move.action.empty() && &first != &move)
            problems_.warn(
                {file_.path, move.line,
                 fmt::format("{} starts {} already; for a combo, use next", move.action, quote(first.name))});
        if (!move.projectile.empty() && move.damage > 0)
            problems_.warn({file_.path, move.line, "damage does nothing here, since a projectile does its own harm"});
    }

    void check_pose_name(const std::string& name, int line) {
        std::vector<std::string> known{"idle", "sprint", "dash", "aim", "stagger"};
        for (const Move& move : file_.moves) {
            for (const char* ending : {"_start", "_mid", "_swing"}) known.push_back(move.name + ending);
        }
        if (std::ranges::count(known, name) == 0)
            problems_.warn(
                {file_.path, line, fmt::format("nothing uses the pose {}; {}", quote(name), suggest(name, known))});
    }

    WeaponFile& file_;
    Problems& problems_;
    std::vector<std::pair<std::string, int>> pose_lines_;
};

std::string as_toml(const Value& value) {
    const auto number = [](double x) { return fmt::format("{:g}", std::round(x * 1000) / 1000 + 0.0); };
    const auto* v = value.as<dvec3>();
    return v != nullptr ? fmt::format("[{}, {}, {}]", number(v->x), number(v->y), number(v->z))
                        : number(value.number().value_or(0));
}

// In bytes. The parser's columns are in characters.
std::size_t offset_of(const std::string& text, const toml::source_position& place) {
    std::size_t at = text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    for (toml::source_index line = 1; line < place.line; ++line) at = text.find('\n', at) + 1;
    for (toml::source_index column = 1; column < place.column; ++column) {
        for (++at; at < text.size() && (text[at] & 0xC0) == 0x80;) ++at;
    }
    return at;
}

// One value at a time, since each change moves those after it.
Status write_value(std::string& text, const Path& path, const std::string& pose, const Field& field,
                   const Value& value) {
    const Result<toml::table> root = parse(text, path);
    if (!root) return root.problem();
    const toml::table* table = (*root)["poses"][pose].as_table();
    if (table == nullptr) return Problem{path, 0, fmt::format("it no longer has the pose {}", quote(pose))};
    const std::size_t start = offset_of(text, table->source().begin);
    if (const toml::node* former = table->get(field.name)) {
        const std::size_t from = offset_of(text, former->source().begin);
        const std::size_t to = former->is_array() ? text.find(']', from) + 1 : text.find_first_of(" \t\r\n,}#", from);
        text.replace(from, to - from, as_toml(value));
    } else if (table->is_inline()) {
        text.insert(start + 1, fmt::format(" {} = {}{}", field.name, as_toml(value), table->empty() ? " " : ","));
    } else {
        const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
        text.insert(end, fmt::format("{}{} = {}", text.find('\r') != std::string::npos ? "\r\n" : "\n", field.name,
                                     as_toml(value)));
    }
    return Done{};
}

}  // namespace

Fields Pose::fields() {
    static constexpr std::array table{field<&Pose::offset>("offset", {.least = -10, .most = 10}),
                                      field<&Pose::rotation>("rotation", angles),
                                      field<&Pose::scale>("scale", {.least = 0.001, .most = 1000})};
    return table;
}

Fields Move::fields() {
    static constexpr std::array table{
        field<&Move::kind>("kind", {.choices = kinds}),
        field<&Move::action>("action"),
        field<&Move::next>("next"),
        field<&Move::startup>("startup", seconds),
        field<&Move::active>("active", seconds),
        field<&Move::recovery>("recovery", seconds),
        field<&Move::cooldown>("cooldown", amount),
        field<&Move::damage>("damage", amount),
        field<&Move::knockback>("knockback", speeds),
        field<&Move::stagger>("stagger", seconds),
        field<&Move::pause>("pause", seconds),
        field<&Move::lunge>("lunge", speeds),
        field<&Move::reach>("reach", amount),
        field<&Move::from>("from", angles),
        field<&Move::to>("to", angles),
        field<&Move::thickness>("thickness", {.least = 0.01, .most = 10}),
        field<&Move::parryable>("parryable"),
        field<&Move::pellets>("pellets", {.least = 1, .most = 100}),
        field<&Move::spread>("spread", cone),
        field<&Move::aimed_spread>("aimed_spread", cone),
        field<&Move::recoil>("recoil", cone),
        field<&Move::settle>("settle", {.least = 0, .most = 1}),
        field<&Move::projectile>("projectile"),
        field<&Move::speed>("speed", speeds),
        field<&Move::automatic>("automatic"),
        field<&Move::clip>("clip"),
        field<&Move::sound>("sound"),
        field<&Move::hit_sound>("hit_sound"),
        field<&Move::wall_sound>("wall_sound"),
        field<&Move::effect>("effect"),
        field<&Move::wall_effect>("wall_effect"),
        field<&Move::rumble>("rumble", {.least = 0, .most = 1}),
        field<&Move::noise>("noise", speeds),
    };
    return table;
}

Fields WeaponFile::fields() {
    static constexpr std::array table{
        field<&WeaponFile::view_angle>("view_angle", {.least = 10, .most = 150}),
        field<&WeaponFile::sway>("sway", {.least = 0, .most = 10}),
        field<&WeaponFile::elbow>("elbow", {.least = -10, .most = 10}),
        field<&WeaponFile::magazine>("magazine", amount),
        field<&WeaponFile::ammo>("ammo"),
        field<&WeaponFile::aim_zoom>("aim_zoom", {.least = 1, .most = 50}),
    };
    return table;
}

int Move::end_of(MovePhase phase) const {
    return ticks_in(startup) + (phase >= MovePhase::active ? std::max(ticks_in(active), 1) : 0) +
           (phase == MovePhase::recovery ? ticks_in(recovery) : 0);
}

MovePhase Move::phase_at(int tick) const {
    if (tick < end_of(MovePhase::startup)) return MovePhase::startup;
    return tick < end_of(MovePhase::active) ? MovePhase::active : MovePhase::recovery;
}

const Move* WeaponFile::find(std::string_view name) const {
    const auto found = std::ranges::find(moves, name, &Move::name);
    return found != moves.end() ? &*found : nullptr;
}

WeaponFile read_weapon_file(const Path& path, Problems& problems) {
    WeaponFile file{path};
    const Result<std::string> text = read_text(path);
    const Result<toml::table> root = text ? parse(*text, path) : text.problem();
    root ? WeaponReader(file, problems).read(*root) : problems.error(root.problem());
    return file;
}

Status write_poses(const Path& path, const Poses& poses) {
    Problems problems;
    Poses before = read_weapon_file(path, problems).poses;
    Result<std::string> text = read_file(path);
    if (!text) return text.problem();
    for (const auto& [name, pose] : poses) {
        for (const Field& field : Pose::fields()) {
            const Value value = get_field(field, &pose);
            if (as_toml(value) == as_toml(get_field(field, &before[name]))) continue;
            if (Status written = write_value(*text, path, name, field, value); !written) return written;
        }
    }
    if (const Result<toml::table> whole = parse(*text, path); !whole)
        return Problem{
            path, 0,
            "its poses are written in a way that cannot be edited; give each as: idle = { offset = [0, 0, 0] }"};
    return write_file(real_path(path), *text, Durability::lasting);
}

}  // namespace firsthand
