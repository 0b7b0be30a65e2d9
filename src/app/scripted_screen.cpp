#include "app/scripted_screen.h"

namespace firsthand {

ScriptedScreen::ScriptedScreen(Stage& stage, const Options& options) : stage_(stage) {
    if (options.no_ui || options.camera) return;
    screen_.emplace(stage.run().simulation.game());
    screen_->show_settings(with_options({}, options));
    screen_->follow_script(stage.session(), stage.run().simulation);
}

Result<FrameStats> ScriptedScreen::draw(const Moment& moment) {
    const Result<FrameStats> picture = stage_.draw(moment);
    Result<FrameStats> pages = picture ? draw_pages(moment) : picture;
    if (!pages) return pages;
    return FrameStats{picture->draw_calls + pages->draw_calls, picture->triangles + pages->triangles};
}

Result<FrameStats> ScriptedScreen::draw_pages(const Moment& moment) {
    if (!screen_) return FrameStats{};
    const Screen::Scene scene{.simulation = stage_.run().simulation,
                              .camera = moment.camera,
                              .size = moment.size,
                              .other_errors = stage_.shader_problems()};
    const Result<OverlayPass::Stats> over = overlay_.draw(screen_->update(scene), moment.size);
    if (!over) return over.problem();
    return FrameStats{over->draw_calls, over->triangles};
}

bool ScriptedScreen::report_problems() {
    Problems problems = screen_ ? screen_->pages().take_news() : Problems{};
    for (const Problem& problem : stage_.shader_problems()) problems.error(problem);
    return report(problems) && stage_.run().simulation.errors().empty();
}

}  // namespace firsthand
