#include <fmt/core.h>

#include "support/sandbox.h"
#include "ui/css_properties.h"
#include "ui/pages.h"

namespace firsthand::test {
namespace {

using Kind = MenuEvent::Kind;

// One page of a game, with no GL.
class OnePage : public Sandbox {
protected:
    OnePage() { setenv("XDG_CACHE_HOME", path("cache").c_str(), 1); }

    LivePage& open_page(std::string_view html) {
        pages.emplace(PageHome{Resolver(path("game")), write("game/level.scene", "")});
        page = &pages->file(write("game/page.html", html));
        problems = pages->take_news();
        show();
        return *page;
    }

    void set(const char* name, Value value) {
        revision += values.set(name, std::move(value)) ? 1 : 0;
        show();
    }

    void show() { page->update({values, Value::table(), revision, size, true}); }

    // What is between <body> and </body>.
    [[nodiscard]] std::string body() const {
        const std::size_t start = page->html().find("<body>") + 6;
        return page->html().substr(start, page->html().rfind("</body>") - start);
    }

    std::optional<PageEvent> act(Kind kind, vec2 at = {}) {
        std::optional<PageEvent> event = page->handle({kind, at});
        show();
        return event;
    }

    std::string focus_after(Kind kind) {
        act(kind);
        return page->focused()->id;
    }

    std::optional<Pages> pages;
    LivePage* page = nullptr;
    Value values = Value::table();
    std::uint64_t revision = 0;
    ivec2 size{1280, 720};
};

Value list_of(std::initializer_list<Value> items) {
    Value list = Value::table();
    for (const Value& item : items) list.append(item);
    return list;
}

TEST_F(OnePage, BindingsFollowLuasRules) {
    values =
        Value::table({{"n", 7}, {"half", 3.5}, {"name", "Ann"}, {"at", dvec3(1, 2, 3)}, {"list", list_of({"a", "b"})}});
    for (const auto& [expression, text] : std::initializer_list<std::pair<const char*, const char*>>{
             {"1 + 2 * 3 - 4", "3"},
             {"(1 + 2) * -n % 5", "4"},
             {"n / 2 == half", "true"},
             {"n<8 and 'few' or 'many'", "few"},
             {"n >= 8 and 'few' or 'many'", "many"},
             {"not missing", "true"},
             {"name .. ': ' .. #list", "Ann: 2"},
             {"list[#list] .. list[half - 2.5]", "ba"},
             {"at.y", "2"},
             {"missing.deep[3] + 1", ""},
             {"1 / 0", ""},
             {"floor(half) .. ceil(half) .. round(-2.4) .. abs(-1) .. min(n, 2) .. max(n, 2)", "34-2127"},
             {"fixed(half, 2)", "3.50"},
             {"clock(65) .. ' ' .. clock(3725)", "1:05 1:02:05"}}) {
        open_page(fmt::format("{{{{ {} }}}}", expression));
        EXPECT_THAT(problems.errors, IsEmpty());
        EXPECT_EQ(body(), text) << expression;
    }
}

TEST_F(OnePage, RepeatsChoosesAndSwitchesClasses) {
    open_page(R"(<i data-for="n, key in keys" data-if="key ~= 'b'" data-class-last="n == #keys">{{ key }}</i>)"
              R"(<b data-else data-if="locked">locked</b><u data-else>none</u>)");
    EXPECT_EQ(body(), "<u>none</u>");
    set("locked", true);
    EXPECT_EQ(body(), "<b>locked</b>");
    set("keys", list_of({"a", "b", "c"}));
    EXPECT_EQ(body(), R"(<i>a</i><i class=" last">c</i>)");
}

TEST_F(OnePage, BoundTextStaysTextInContentAttributesAndStyles) {
    open_page(R"(<p title="{{ t }}" style="color: {{ t }}; width: {{ w }}px">{{ t }}</p>)");
    set("w", "1px; display: none; height: 1");
    set("t", R"("><button id="quit">{{ w }}&amp;)");
    const std::string escaped = "&quot;&gt;&lt;button id=&quot;quit&quot;&gt;{{ w }}&amp;amp;";
    EXPECT_EQ(body(), fmt::format(R"(<p title="{0}">{0}</p>)", escaped));
    EXPECT_EQ(page->focused(), nullptr);

    open_page(R"(<p style="background: {{ t }}"></p>)");
    set("t", "url(a.png)");
    EXPECT_EQ(body(), "<p></p>");
    set("t", "rgb(1, 2, 3)");
    EXPECT_THAT(body(), HasSubstr("rgba(1,2,3,1"));
}

TEST_F(OnePage, IsLaidOutOnlyWhenWhatItShowsChanges) {
    open_page("<p>{{ round(health) }}</p>");
    set("health", 50);
    const std::size_t layouts = page->layouts();
    const auto list = page->list();
    show();
    set("score", 3);
    set("health", 50.2);
    EXPECT_EQ(page->layouts(), layouts);
    EXPECT_EQ(page->list(), list);
    set("health", 49);
    EXPECT_EQ(page->layouts(), layouts + 1);
}

TEST_F(OnePage, AHugeListIsCutShort) {
    Value many = Value::table();
    for (int i = 0; i < 3000; ++i) many.append(i);
    values.set("many", many);
    open_page(
        R"(<p data-for="a in many"><i data-for="b in many"><b data-for="c in many" data-if="false"></b></i></p>)");
    EXPECT_LT(body().size(), 1000);
}

TEST_F(OnePage, LengthsGrowWithTheWindowAndQueriesSeeTheUnscaledSize) {
    open_page(
        "<style>:root { --wide: 200px } button { display: block; padding: 0; width: var(--wide); height: 10vh }"
        "@media (min-aspect-ratio: 2/1) { button { width: 300px } }</style><button id='a'></button>");
    for (const auto& [window, box] : {std::pair(ivec2(1280, 720), vec2(200, 72)),
                                      {{2560, 1440}, {400, 144}},
                                      {{480, 720}, {100, 72}},
                                      {{1000, 360}, {150, 36}}}) {
        size = window;
        show();
        EXPECT_EQ(page->box_of("a")->size(), box) << window;
    }
}

TEST_F(OnePage, ArrowsMoveByPlaceAndSkipWhatIsDisabled) {
    open_page(
        "<div><button id=a>a</button> <button id=b autofocus>b</button></div>"
        "<div><button id=c disabled>c</button></div><div><button id=d value='{{ 6 * 7 }}'>d</button></div>");
    EXPECT_EQ(page->focused()->id, "b");
    EXPECT_EQ(focus_after(Kind::rightward), "b");
    EXPECT_EQ(focus_after(Kind::leftward), "a");
    EXPECT_EQ(focus_after(Kind::downward), "d");
    EXPECT_EQ(act(Kind::accept), (PageEvent{"d", 42}));
    EXPECT_EQ(focus_after(Kind::downward), "a");
    EXPECT_EQ(focus_after(Kind::previous), "d");
}

TEST_F(OnePage, TheFocusStaysOnItsControlAsOthersComeAndGo) {
    open_page("<button id=take value='{{ item }}' data-for='item in items'>x</button>");
    set("items", list_of({"key", "map"}));
    act(Kind::next);
    set("items", list_of({"axe", "key", "map"}));
    EXPECT_EQ(act(Kind::accept), (PageEvent{"take", "map"}));
    set("items", list_of({}));
    EXPECT_EQ(act(Kind::accept), std::nullopt);
}

TEST_F(OnePage, RangesCheckboxesAndSelectsSendTheirNextValue) {
    open_page(
        "<div><input type=range id=r max=1 step=0.1 value='{{ r }}'></div>"
        "<label style='display: block'>On <input type=checkbox id=c checked='{{ c }}'></label>"
        "<div><select id=s value=b><option value=a>A<option value=b>B<option value=c>C</select></div>");
    set("r", 0.2);
    EXPECT_EQ(act(Kind::rightward), (PageEvent{"r", 0.3}));
    set("r", 1.0);
    EXPECT_EQ(act(Kind::rightward), std::nullopt);
    act(Kind::downward);
    EXPECT_EQ(act(Kind::accept), (PageEvent{"c", true}));
    set("c", true);
    EXPECT_EQ(act(Kind::accept), (PageEvent{"c", false}));
    act(Kind::downward);
    EXPECT_EQ(act(Kind::leftward), (PageEvent{"s", "a"}));
    EXPECT_THAT(body(), HasSubstr(">B</span>"));

    const Rect track = *page->box_of("r");
    EXPECT_EQ(act(Kind::press, track.center()), (PageEvent{"r", 0.5}));
    EXPECT_EQ(act(Kind::point, {-50, 600}), (PageEvent{"r", 0.0}));
    act(Kind::release, {-50, 600});
    EXPECT_EQ(act(Kind::point, track.center()), std::nullopt);
}

TEST_F(OnePage, AClickLandsWhereAButtonIsPaintedAndMustEndThere) {
    open_page("<button id=a style='transform: translate(500px, 300px) scale(2)'>Go</button>");
    const vec2 middle = page->box_of("a")->center();
    EXPECT_GT(middle.x, 500);
    for (const auto& [down, released, sends] : {std::tuple(middle, middle, true),
                                                {vec2(9), vec2(9), false},
                                                {middle, vec2(9), false},
                                                {vec2(9), middle, false}}) {
        act(Kind::press, down);
        EXPECT_EQ(act(Kind::release, released).has_value(), sends);
    }
}

TEST_F(OnePage, AListScrollsToItsFocusAndByTheWheel) {
    std::string html = "<div style='height: 200px; overflow: auto'>";
    for (int i = 0; i < 20; ++i) html += fmt::format("<button id=b{} style='display: block'>x</button>", i);
    open_page(html + "</div><button id=back>Back</button>");
    for (int i = 1; i < 20; ++i) {
        const std::string id = focus_after(Kind::downward);
        EXPECT_EQ(id, fmt::format("b{}", i));
        EXPECT_LE(page->box_of(id)->high.y, 200);
    }
    EXPECT_EQ(focus_after(Kind::downward), "back");
    act(Kind::wheel, {0, -100});
    EXPECT_EQ(page->box_of("b0")->low.y, 0);
}

TEST_F(OnePage, CssThatWillBeIgnoredIsNamedWithItsLine) {
    write("game/a.css",
          "/* one\ntwo */ p { display: flex;\n colour: red; width: calc(1px + 2px);\n color: var(--no) }\n"
          "@keyframes x { to { top: 0 } }\na:visited { color: red }\n@media print { p { top: 0 } }\n"
          "p { font-family: Papyrus; background: url(gone.png) }\n:root { --a: var(--a) } p { top: var(--a) }");
    open_page("<link rel=stylesheet href=a.css>\n<p\nstyle='transition: 1s' onclick='x()'></p>\n<script>a<b</script>");
    EXPECT_THAT(problems.errors, IsEmpty());
    EXPECT_THAT(problems.warnings,
                ElementsAre(Says("a.css:2: 'display: flex' is ignored; lay things out with"),
                            Says("a.css:3: the property 'colour' is ignored; did you mean 'color'?"),
                            Says("a.css:3: 'width: calc(1px + 2px)' is ignored; width takes a length"),
                            Says("a.css:4: this is ignored: no :root rule sets the variable '--no'"),
                            Says("a.css:5: '@keyframes x' is ignored"), Says("a.css:6: this rule is ignored"),
                            Says("a.css:7: this rule is ignored"), Says("a.css:8: there is no font 'Papyrus'"),
                            Says("a.css:8: cannot find the image 'gone.png'"), Says("a.css:9: this is ignored"),
                            Says("page.html:3: the property 'transition' is ignored"),
                            Says("page.html:3: 'onclick' is ignored"), Says("page.html:4: <script> is ignored")));
}

TEST_F(OnePage, BrokenMarkupIsAnErrorWithItsLine) {
    write("secret.css", "");
    write("game/loop.css", "@import 'loop.css';");
    for (const auto& [html, message] : std::initializer_list<std::pair<const char*, const char*>>{
             {"<div>\n<b>x</div>", "page.html:2: this <b> has no </b> before the </div> on line 2"},
             {"\n<div>", "page.html:2: this <div> has no </div> before the file ends"},
             {"</span>", "page.html:1: this </span> closes nothing"},
             {"<p class='a>", "page.html:1: this attribute has no ' to end it"},
             {"a\n  b\n{{ x", "page.html:3: this {{ has no }}"},
             {"\n{{ x + }}", "page.html:2: in the binding 'x +': a value is missing"},
             {"{{ flor(1) }}", "did you mean 'floor'?"},
             {"<p data-for='items'></p>", "data-for takes 'item in list'"},
             {"<p data-else></p>", "data-else must come right after"},
             {"<style>\np { top: 0\nb { top: 0 }</style>", "page.html:2: the { after 'p' has no }"},
             {"<style>/* </style>", "this comment has no */"},
             {"<link href=loop.css>", "loop.css:1: imports go more than four deep"},
             {"<link href=../secret.css>", "is outside the game's folder"},
             {"<img src=../secret.css>", "is outside the game's folder"}}) {
        open_page(html);
        EXPECT_THAT(problems.errors, ElementsAre(Says(message))) << html;
    }
}

TEST_F(OnePage, ABoundImageCannotLeaveTheGamesFolder) {
    write_color("secret.png", {1, 2, 3, 255});
    open_page("<img src='{{ file }}'>");
    set("file", "../secret.png");
    EXPECT_THAT(pages->take_news().warnings, ElementsAre(Says("is outside the game's folder")));
}

TEST_F(OnePage, EveryCutOfAPageIsReadOrRefused) {
    const std::string html =
        "<!doctype html><style>@media (min-width: 9px) { a:not(.b)::after { content: 'é'; font: bold 9px/2 Jura } }"
        "p { background: linear-gradient(red, #00f8 50%); transform: rotate(9deg) }</style><!-- c -->"
        "<table><tr><td data-if=\"a[1].b\">{{ max(1, -a) }}<td><ul><li>\xff\xe2\x82</ul></table><p><a>x</a>";
    int refused = 0;
    for (std::size_t cut = 0; cut < html.size(); ++cut) {
        open_page(html.substr(0, cut) + html.substr(cut + 1));
        EXPECT_EQ(page->list() == nullptr, !problems.errors.empty()) << cut;
        refused += problems.errors.empty() ? 0 : 1;
    }
    EXPECT_GT(refused, 20);
}

TEST_F(OnePage, ABrokenEditKeepsTheLastGoodVersionUntilItIsPutRight) {
    write("game/a.css", "button { width: 100px; padding: 0 }");
    open_page("<link href=a.css><button id=a>one</button>");
    const auto edit = [&](const char* file, const char* text) {
        write(Path("game") / file, text);
        pages->reload_changed();
        show();
    };
    edit("a.css", "button { width: 200px; padding: 0");
    EXPECT_THAT(pages->errors(), ElementsAre(Says("a.css:1:")));
    EXPECT_EQ(page->box_of("a")->size().x, 100);
    edit("a.css", "button { width: 300px; padding: 0 } ");
    EXPECT_THAT(pages->errors(), IsEmpty());
    EXPECT_EQ(page->box_of("a")->size().x, 300);
    edit("page.html", "<p>two</p>");
    EXPECT_EQ(body(), "<p>two</p>");
}

TEST_F(OnePage, AnEditedImageIsShownAndABrokenOneKeepsTheLast) {
    write_color("game/a.png", {1, 2, 3, 255});
    open_page("<img src=a.png>");
    const auto size_after_reload = [&] {
        pages->reload_changed();
        show();
        return page->list()->batches.at(0).texture->size;
    };
    write_image("game/a.png", {2, 1}, {Rgba8(9), Rgba8(9)});
    EXPECT_EQ(size_after_reload(), ivec2(2, 1));
    write("game/a.png", "half a file");
    EXPECT_EQ(size_after_reload(), ivec2(2, 1));
    EXPECT_THAT(pages->errors(), ElementsAre(Says("a.png")));
}

TEST_F(OnePage, TheKitsPagesHaveNothingToWarnOfAndAGamesOwnReplaceThem) {
    write("game/ui/pause.html", "<p>Mine</p>");
    write("game/ui/title.html", "<div>");
    open_page("");
    for (const std::string_view name : stock_pages) pages->stock(name);
    problems = pages->take_news();
    EXPECT_THAT(problems.warnings, IsEmpty());
    EXPECT_THAT(problems.errors, ElementsAre(Says("title.html:1:")));
    for (const auto& [name, text] : {std::pair("pause", "Mine"), {"title", "New game"}}) {
        page = &pages->stock(name);
        show();
        EXPECT_THAT(body(), HasSubstr(text));
    }
}

TEST(UiDocs, NameEveryCssProperty) {
    const std::string text = *read_text(std::filesystem::canonical(kit_folder()).parent_path() / "docs/ui.md");
    for (const std::string& name : css_property_names()) {
        const bool is_side = name.starts_with("border-") || name.starts_with("margin-") || name.starts_with("padding-");
        EXPECT_TRUE(is_side || text.find('`' + name + '`') != std::string::npos) << name;
    }
}

}  // namespace
}  // namespace firsthand::test
