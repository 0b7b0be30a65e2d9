#include "script/machine.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/os.h"
#include "core/text.h"

namespace firsthand {
namespace {

constexpr std::uint64_t most_work = 50'000'000;  // Instructions in one call: a few tenths of a second.
constexpr int watch_period = 1000;
constexpr std::size_t usual_memory = std::size_t{256} << 20;
constexpr std::size_t most_memory = std::size_t{512} << 20;
constexpr const char* too_long = "the script ran too long in one call and was stopped; is there a loop with no end?";
constexpr const char* too_large = "the script was stopped for using more than 256 MB of memory";

// Lua writes a place as "NAME:LINE: ", with a long name cut short.
Problem without_place(std::string_view message, std::string_view shown_name, const std::string& file) {
    if (!message.starts_with(std::string(shown_name) + ':')) return {file, 0, std::string(message)};
    message.remove_prefix(shown_name.size() + 1);
    const std::size_t end = message.find(": ");
    const std::optional<std::int64_t> line = to_integer(message.substr(0, end));
    return {file, static_cast<int>(line.value_or(0)), std::string(line ? message.substr(end + 2) : message)};
}

}  // namespace

Problem place_of(lua_State* lua, std::string_view message) {
    constexpr int deepest = 20;
    std::vector<Problem> places;
    lua_Debug frame;
    for (int level = 0; level < deepest && lua_getstack(lua, level, &frame) != 0; ++level) {
        lua_getinfo(lua, "Sl", &frame);
        if (frame.currentline <= 0) continue;
        const Problem named = without_place(message, frame.short_src, frame.source + 1);
        if (named.line > 0) message = message.substr(message.size() - named.message.size());
        if (frame.source[0] != '@') continue;
        if (named.line > 0) places.clear();
        places.push_back({named.file, named.line > 0 ? named.line : frame.currentline});
    }
    const std::string text(message.substr(0, 2000));
    if (places.empty()) return {.message = text};
    const std::string kit = kit_folder().string() + '/';
    const auto own = std::ranges::find_if(places, [&](const Problem& place) { return !place.file.starts_with(kit); });
    if (own == places.begin() || own == places.end()) return {places[0].file, places[0].line, text};
    return {own->file, own->line,
            fmt::format("{} (in kit/{}:{})", text, places[0].file.substr(kit.size()), places[0].line)};
}

Machine::Machine(World* world, Runner* scripts)
    : any_world(world), runner(scripts), memory_limit_(usual_memory), lua_(lua_newstate(allocate, this)) {
    if (lua_ == nullptr) throw std::bad_alloc();
    *static_cast<Machine**>(lua_getextraspace(lua_)) = this;
    // The slots are taken in order, so that they lie in the registry's array and references come after them.
    luaL_unref(lua_, LUA_REGISTRYINDEX, (lua_newtable(lua_), luaL_ref(lua_, LUA_REGISTRYINDEX)));
    for (int slot = 0; slot < modules;) slot = (lua_newtable(lua_), luaL_ref(lua_, LUA_REGISTRYINDEX));
    lua_sethook(lua_, watch, LUA_MASKCOUNT, watch_period);
}

Machine::~Machine() {
    lua_close(lua_);
}

void* Machine::allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
    Machine& machine = *static_cast<Machine*>(self);
    if (block == nullptr && (old_size == LUA_TTABLE || old_size == LUA_TFUNCTION)) machine.heap_.count();
    machine.allowance_.spent += size / 64;
    if (size > 0 && machine.depth_ > 0 && (size > most_memory || machine.heap_.used() + size > machine.memory_limit_))
        [[unlikely]] {
        // Up to the hard limit the request is met, and the next instruction stops the script at its own line.
        lua_sethook(machine.lua_, watch, LUA_MASKCOUNT, 1);
        if (size > most_memory || machine.heap_.used() + size > most_memory) {
            const bool is_stack = size < (std::size_t{32} << 20);  // Perhaps, and then it cannot be looked at now.
            if (!is_stack) machine.problem_ = place_of(machine.lua_, too_large);
            return nullptr;
        }
    }
    return machine.heap_.resize(block, old_size, size);
}

void Machine::watch(lua_State* lua, lua_Debug* /*where*/) {
    Machine& machine = of(lua);
    Allowance& allowance = machine.allowance_;
    if (allowance.stopped != nullptr) raise(lua, allowance.stopped);
    if (lua_gethookcount(lua) != watch_period) {
        lua_sethook(lua, watch, LUA_MASKCOUNT, watch_period);
        lua_gc(lua, LUA_GCCOLLECT);
        constexpr std::size_t elbow_room = std::size_t{16} << 20;  // With less, it would collect without end.
        if (machine.heap_.used() + elbow_room > machine.memory_limit_) machine.stop(too_large);
    }
    // An instruction can be slow, as comparing two long strings is. Only against that does the clock count.
    const auto now = std::chrono::steady_clock::now();
    if (!allowance.began) allowance.began = now;
    if (now - *allowance.began > std::chrono::seconds(10)) machine.stop(too_long);
    machine.charge(watch_period);
}

// From here every instruction raises the error again, so that pcall cannot swallow it.
void Machine::stop(const char* why) {
    allowance_.stopped = why;
    lua_sethook(lua_, watch, LUA_MASKCOUNT, 1);
    raise(lua_, why);
}

void Machine::charge(std::uint64_t work) {
    allowance_.spent += std::min(work, most_work + 1);
    if (allowance_.spent > most_work && depth_ > 0) stop(too_long);
}

int Machine::locate(lua_State* lua) {
    const char* text = lua_isstring(lua, 1) != 0 ? lua_tostring(lua, 1) : "the script raised an error that is not text";
    of(lua).problem_ = place_of(lua, text);
    lua_Debug failed;
    if (lua_getstack(lua, 1, &failed) != 0 && lua_getinfo(lua, "nS", &failed) != 0 && failed.what[0] == 'C' &&
        failed.name != nullptr)
        of(lua).problem_.message += calling_hint(text, failed.name, failed.namewhat == std::string_view("method"));
    return 1;
}

std::optional<Problem> Machine::call(int arguments, int results) {
    const int function = lua_gettop(lua_) - arguments;
    lua_pushcfunction(lua_, locate);
    lua_insert(lua_, function);
    const Allowance outer = std::exchange(allowance_, {});
    ++depth_;
    const int status = lua_pcall(lua_, arguments, results, function);
    --depth_;
    const bool was_stopped = std::exchange(allowance_, outer).stopped != nullptr;
    lua_remove(lua_, function);
    if (status == LUA_OK) [[likely]]
        return std::nullopt;

    lua_pop(lua_, 1);
    ran_away_ = was_stopped || status == LUA_ERRMEM;
    Problem problem = std::exchange(problem_, {});
    if (status == LUA_ERRMEM) problem.message = too_large;
    if (problem.message.empty()) problem.message = "the script's calls nest too deeply";
    if (ran_away_) {
        lua_sethook(lua_, watch, LUA_MASKCOUNT, watch_period);
        lua_gc(lua_, LUA_GCCOLLECT);
        // What it has kept must not stop all the other scripts too.
        memory_limit_ = std::clamp(heap_.used() + (std::size_t{64} << 20), usual_memory, most_memory);
    }
    return problem;
}

Status Machine::load(const Path& file) {
    const Result<std::string> bytes = read_file(file);
    if (!bytes) return bytes.problem();
    if (bytes->starts_with(LUA_SIGNATURE)) return Problem{file, 0, "this is compiled Lua, and only text is run"};
    const Result<std::string> text = as_text(*bytes, file);
    return text ? load(*text, '@' + file.string()) : text.problem();
}

Status Machine::load(std::string_view text, const std::string& name) {
    if (luaL_loadbufferx(lua_, text.data(), text.size(), name.c_str(), "t") == LUA_OK) {
        lua_newtable(lua_);
        lua_createtable(lua_, 0, 1);
        lua_pushglobaltable(lua_);
        lua_setfield(lua_, -2, "__index");
        lua_setmetatable(lua_, -2);
        lua_setupvalue(lua_, -2, 1);
        return Done{};
    }
    const std::string message = lua_tostring(lua_, -1);
    lua_pop(lua_, 1);
    // An empty chunk of the same name shows how Lua has shortened it.
    lua_Debug chunk;
    luaL_loadbufferx(lua_, "", 0, name.c_str(), "t");
    lua_getinfo(lua_, ">S", &chunk);
    return without_place(message, chunk.short_src, name[0] == '@' ? name.substr(1) : "");
}

World& Machine::world() const {
    if (loading > 0)
        raise(lua_, "the game cannot be touched at the top level of a file; do this in a function such as start");
    return *any_world;
}

void raise(lua_State* lua, std::string_view message) {
    lua_pushlstring(lua, message.data(), message.size());
    lua_error(lua);
    report_bug("lua_error does not return", std::source_location::current());
}

void wrap(lua_State* lua, const char* name, lua_CFunction wrapper) {
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, wrapper, 1);
    lua_setfield(lua, -2, name);
}

}  // namespace firsthand
