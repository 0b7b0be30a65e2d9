#include "app/screen.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/marker.h"

namespace firsthand {
namespace {

PageHome home_of(const Game& game) {
    const auto find = [&](const std::string& name) {
        return name.empty() ? Path() : game.resolver.find_confined(name, game.settings).path;
    };
    return {game.resolver, game.level, find(game.hud), find(game.style)};
}

Value label_on(const Bindable& binding, Device device) {
    const Button* button = binding.first_on(device);
    return button == nullptr ? Value() : button_label(*button);
}

Value describe_errors(const std::vector<Problem>& errors, const Level& level) {
    constexpr std::size_t most_shown = 6;
    constexpr std::size_t longest = 400;
    Value list = Value::table();
    for (const auto& [file, line, message] : std::span(errors).first(std::min(errors.size(), most_shown))) {
        const std::string name = file.empty() ? "" : level.resolver.name_for(file, level.file);
        const std::string place = line == 0 ? name : fmt::format("{}:{}", name, line);
        list.append(Value::table({{"place", place}, {"message", message.substr(0, longest)}}));
    }
    return list;
}

}  // namespace

Screen::Screen(const Game& game) : pages_(home_of(game)) {
    Problems told_elsewhere;
    show_settings({});
    show_bindings(default_bindings(game, told_elsewhere), Device::keyboard);
    reload(game);
}

void Screen::reload(const Game& game) {
    set("name", game.name);
    set("is_game", !game.settings.empty());
    pages_.configure(home_of(game));
    pages_.reload_changed();
}

void Screen::show_settings(const Settings& settings) {
    Value table = Value::table();
    for (const Field& field : Settings::fields()) table.set(field.name, get_field(field, &settings));
    set("settings", std::move(table));
}

void Screen::show_bindings(const Bindings& bindings, Device device) {
    Value keys = Value::table();
    Value list = Value::table();
    for (const Bindable& binding : bindings) {
        const Value key = label_on(binding, Device::keyboard);
        const Value pad = label_on(binding, Device::gamepad);
        keys.set(binding.name, (device == Device::gamepad && !pad.is_nil()) || key.is_nil() ? pad : key);
        list.append(Value::table({{"name", binding.name}, {"label", binding.label}, {"key", key}, {"pad", pad}}));
    }
    set("keys", std::move(keys));
    set("bindings", std::move(list));
    set("gamepad", device == Device::gamepad);
}

void Screen::follow_script(Session& session, const Simulation& simulation) {
    menus_.follow(simulation);
    session.listen([this](const Command& command) {
        for (const UiInput& choice : command.ui) {
            if ((choice.id == "pause" || choice.id == "title") && !menus_.is_open()) menus_.open(choice.id);
            if (choice.id == "resume") menus_.close();
            menus_.navigate(choice);
        }
    });
    session.after_tick([this, &simulation] { menus_.follow(simulation); });
}

const std::vector<OverlayLayer>& Screen::update(const Scene& scene) {
    const std::pair game_revision(scene.simulation.edition(), scene.simulation.show().revision);
    if (std::exchange(game_revision_, game_revision) != game_revision) ++revision_;
    layers_.clear();
    interactive_ = nullptr;
    if (scene.menus || scene.hud) follow_game_pages(scene.simulation);
    if (scene.menus) follow_menus();

    const bool has_menu = scene.menus && menus_.is_open();
    if (scene.hud && !has_menu) {
        add_marker(scene);
        add(pages_.stock("hud"), scene);
    }
    for (const auto& [page, modal] : game_pages_) {
        if (!has_menu && (modal ? scene.menus : scene.hud)) add(*page, scene);
    }
    if (has_menu) add(*interactive_, scene);
    if (scene.errors) add_errors(scene);
    return layers_;
}

const std::vector<OverlayLayer>& Screen::loading(ivec2 size, std::string_view what, float fraction) {
    set("loading", Value::table({{"what", what}, {"percent", std::round(fraction * 100)}}));
    LivePage& page = pages_.stock("loading");
    page.update({Value::table(), engine_, revision_, size});
    return layers_ = {{page.list()}};
}

void Screen::follow_game_pages(const Simulation& simulation) {
    const std::vector<Page>& wanted = simulation.show().pages;
    if (wanted == named_pages_) return;
    game_pages_.clear();
    for (const Page& named : wanted) {
        const Lookup lookup = simulation.level().find(named.name);
        if (!lookup) continue;  // The script that opened it has been told.
        game_pages_.push_back({&pages_.file(lookup.path), named.modal});
        if (std::ranges::count(named_pages_, named) == 0) game_pages_.back().page->rewind();
    }
    named_pages_ = wanted;
}

void Screen::follow_menus() {
    for (const auto& [page, modal] : game_pages_) {
        if (modal) interactive_ = page;
    }
    if (menus_.is_open()) {
        interactive_ = &pages_.stock(menus_.pages().back());
        if (std::ranges::count(open_menus_, menus_.pages().back()) == 0) interactive_->rewind();
        set("view", menus_.view());
    }
    open_menus_.assign(menus_.pages().begin(), menus_.pages().end());
}

// Its page is laid out around the middle of the window and then moved whole, so following it costs no layout.
void Screen::add_marker(const Scene& scene) {
    const std::optional<dvec3>& target = scene.simulation.show().marker;
    if (!target) return set("marker", {});
    constexpr float angle_step = 5;
    const MarkerPlace place = place_marker(*target, scene.camera, scene.size);
    const float degrees = place.off_screen ? std::round(place.degrees / angle_step) * angle_step : 0;
    set("marker",
        Value::table({{"distance", std::round(place.distance)}, {"off_screen", place.off_screen}, {"angle", degrees}}));
    add(pages_.stock("marker"), scene, glm::round(place.offset));
}

void Screen::add_errors(const Scene& scene) {
    std::vector<Problem> errors = scene.simulation.errors();
    std::ranges::copy(scene.other_errors, std::back_inserter(errors));
    std::ranges::copy(pages_.errors(), std::back_inserter(errors));
    if (errors != errors_) {
        errors_ = std::move(errors);
        set("errors", describe_errors(errors_, scene.simulation.level()));
        set("error_count", std::ssize(errors_));
    }
    if (!errors_.empty() || !engine_["notice"].is_nil()) add(pages_.stock("errors"), scene);
}

void Screen::add(LivePage& page, const Scene& scene, ivec2 offset) {
    page.update({scene.simulation.show().values, engine_, revision_, scene.size, &page == interactive_});
    layers_.push_back({page.list(), offset});
}

void check_ui(const Game& game, Problems& problems) {
    static_cast<void>(default_bindings(game, problems));
    check_pages(home_of(game), problems);
}

}  // namespace firsthand
