#include "remote/server_bots.hpp"

#include "panels/wording.hpp"
#include "widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

namespace reckon::ui {

void ServerBots::set(const std::vector<LinkBot>& bots) {
    std::unordered_map<std::string_view, int> bearers;
    for (const LinkBot& bot : bots) {
        ++bearers[bot.name];
    }
    lines_.clear();
    for (const LinkBot& bot : bots) {
        const std::string id = std::to_string(bot.id);
        Line& line = lines_.emplace_back(Line{bot.id, bot.name.empty() ? id : bot.name});
        if (!bot.name.empty() && bearers[bot.name] > 1) {
            line.name += " #" + id;
        }
        for (const std::string& behavior : bot.doing) {
            line.doing += (line.doing.empty() ? "" : ", ") + behavior;
        }
        line.doing = line.doing.empty() ? "nothing" : line.doing;
        line.search_key = lower_case(fmt::format("{}\n{}\n{}", line.name, id, line.doing));
    }
    count_ = lines_.size();
    found_for_.reset();
}

void ServerBots::search(const std::string& query, std::span<const BotId> watched) {
    std::pair key{lower_case(query), std::vector<BotId>{watched.begin(), watched.end()}};
    if (found_for_ == key) {
        return;
    }
    found_.clear();
    for (std::size_t i = 0; i < lines_.size(); ++i) {
        if (lines_[i].search_key.find(key.first) != std::string::npos &&
            !std::binary_search(watched.begin(), watched.end(), lines_[i].id)) {
            found_.push_back(i);
        }
    }
    found_for_ = std::move(key);
}

const ServerBots::Line* ServerBots::find(BotId bot) const {
    const auto line = std::partition_point(lines_.begin(), lines_.end(), [&](const Line& any) { return any.id < bot; });
    return line != lines_.end() && line->id == bot ? &*line : nullptr;
}

bool ServerBots::draw_line(const Line& line, float margin) {
    const ImVec2 position = plus(ImGui::GetCursorScreenPos(), {em(0.2F), 0});
    const float width = ImGui::GetContentRegionAvail().x - em(0.2F) - margin;
    const bool clicked = blank_row("bot " + line.name, false);
    name_width_ = std::min(std::max(name_width_, text_width(line.name)), width * 0.5F);
    text_at(position, line.name, color::text, name_width_);
    const float left = name_width_ + em(0.6F);
    text_at(plus(position, {left, 0}), line.doing, color::dim, std::max(width - left, 1.0F));
    return clicked;
}

bool ServerBots::draw_watched(BotId bot, const Remote::DrawRecorded& draw_recorded) {
    const IdScope id{std::to_string(bot)};
    const float margin = text_width("×") + 2 * ImGui::GetStyle().FramePadding.x;
    const ImVec2 corner = plus(ImGui::GetCursorScreenPos(), {ImGui::GetContentRegionAvail().x - margin, 0});
    if (!draw_recorded(bot, margin + em(0.2F))) {
        const Line* listed = find(bot);
        draw_line({bot, listed != nullptr ? listed->name : std::to_string(bot),
                   listed != nullptr || !count_ ? "no think yet" : "not on the server"},
                  margin);
    }
    ImGui::SameLine();
    ImGui::SetCursorScreenPos(corner);
    const bool clicked = small_button("×", "Stop watching it");
    mark("unwatch " + std::to_string(bot));
    return clicked;
}

std::optional<BotId> ServerBots::draw(const std::string& query, std::span<const BotId> watched,
                                      const Remote::DrawRecorded& draw_recorded) {
    search(query, watched);
    std::optional<BotId> toggled;
    if (!watched.empty()) {
        heading("Watched");
    }
    for (const BotId bot : watched) {
        toggled = draw_watched(bot, draw_recorded) ? bot : toggled;
    }
    heading("Click one to watch it");
    if (found_.empty()) {
        const char* cause = query.empty() ? "The server lists no other bot." : "No other bot matches.";
        wrapped(count_ ? cause : "Asking the server...", color::dim);
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(found_.size()), ImGui::GetTextLineHeightWithSpacing());
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const Line& line = lines_[found_[static_cast<std::size_t>(i)]];
            const IdScope id{std::to_string(line.id)};
            toggled = draw_line(line, 0) ? line.id : toggled;
            tooltip(fmt::format("{} (id {})\n{}, a few seconds ago", line.name, line.id, line.doing));
        }
    }
    return toggled;
}

} // namespace reckon::ui
