#include "tests/docs/transcripts.hpp"

#include "tests/docs/page.hpp"
#include "tests/docs/session.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <span>

namespace reckon::docs {
namespace {

using Lines = std::vector<std::string>;
using LineSpan = std::span<const std::string>;

bool is_ellipsis(const std::string& line) {
    return trimmed(line) == "...";
}

/// Highest for equal lines. Otherwise the length of their common start, which finds a line whose numbers have changed.
std::size_t agreement(const std::string& shown, const std::string& actual) {
    constexpr std::size_t full = 1000;
    const auto common = static_cast<std::size_t>(std::ranges::mismatch(shown, actual).in1 - shown.begin());
    return shown == actual ? full : std::min(common, full - 1);
}

/// The first offset in `lines` at which `part` agrees best. `part` is no longer than `lines`.
std::size_t best_offset(LineSpan part, LineSpan lines) {
    std::size_t best = 0;
    std::size_t most = 0;
    for (std::size_t offset = 0; offset + part.size() <= lines.size(); ++offset) {
        std::size_t agreeing = 0;
        for (std::size_t i = 0; i < part.size(); ++i) {
            agreeing += agreement(part[i], lines[offset + i]);
        }
        if (agreeing > most) {
            most = agreeing;
            best = offset;
        }
    }
    return best;
}

std::string joined(LineSpan lines, std::size_t indent = 0) {
    std::string text;
    for (const std::string& line : lines) {
        text.append(line.empty() ? 0 : indent, ' ').append(line).append("\n");
    }
    return text;
}

/// By the line of the command. A transcript that cannot be run gets a fault instead.
std::map<std::size_t, CommandResult> run_transcripts(const Page& page, const std::filesystem::path& repository,
                                                     std::vector<TranscriptFault>& faults) {
    std::map<std::string, std::vector<Command>> sessions;
    for (const Transcript& transcript : page.transcripts) {
        if (transcript.folder.empty() || !is_directory(repository / transcript.folder)) {
            faults.push_back({transcript.line, "the line before the block must be <!-- run: FOLDER -->, with a "
                                               "folder of the repository"});
            continue;
        }
        std::ranges::copy(transcript.commands, std::back_inserter(sessions[transcript.folder]));
    }
    std::map<std::size_t, CommandResult> results;
    for (const auto& [folder, commands] : sessions) {
        Lines texts(commands.size());
        std::ranges::transform(commands, texts.begin(), &Command::text);
        const std::vector<CommandResult> ran = run_session(repository / folder, texts);
        for (std::size_t i = 0; i < commands.size(); ++i) {
            results[commands[i].line] = ran[i];
        }
    }
    return results;
}

/// Whether the command could not run or crashed, or failed with nothing on the page to show it.
bool is_broken(const Command& command, const CommandResult& result) {
    constexpr int bad_input = 2;
    constexpr int first_status_of_the_shell = 126;
    return !result.status || *result.status >= first_status_of_the_shell ||
           (*result.status >= bad_input && std::ranges::all_of(command.output, is_ellipsis));
}

/// What the page should show for the command.
Lines compare_output(const Command& command, const CommandResult& result, std::vector<TranscriptFault>& faults) {
    if (is_broken(command, result)) {
        faults.push_back(
            {command.line, command.text + "\nfailed, and the page does not show that:\n" + joined(result.output)});
        return command.output;
    }
    Lines output = abridged_like(command.output, result.output);
    if (output != command.output) {
        std::string message = command.text + "\nprints:\n" + joined(output);
        message.append("but the page shows:\n").append(joined(command.output));
        faults.push_back({command.line, message, true});
    }
    return output;
}

} // namespace

std::vector<std::string> abridged_like(const std::vector<std::string>& shown, const std::vector<std::string>& actual) {
    if (std::ranges::none_of(shown, is_ellipsis)) {
        return actual;
    }
    Lines abridged;
    LineSpan rest = actual;
    for (auto begin = shown.begin();;) {
        const auto end = std::find_if(begin, shown.end(), is_ellipsis);
        const LineSpan part{begin, std::min(static_cast<std::size_t>(end - begin), rest.size())};
        if (end == shown.end()) {
            rest = rest.last(part.size());
        } else if (begin != shown.begin()) {
            rest = rest.subspan(best_offset(part, rest));
        }
        std::ranges::copy(rest.first(part.size()), std::back_inserter(abridged));
        rest = rest.subspan(part.size());
        if (end == shown.end()) {
            return abridged;
        }
        abridged.push_back(*end);
        begin = end + 1;
    }
}

TranscriptCheck check_transcripts(std::string_view markdown, const std::filesystem::path& repository) {
    const Page page = parse_page(markdown);
    TranscriptCheck check;
    for (const std::size_t line : page.unchecked_lines) {
        check.faults.push_back({line, "nothing checks this line: a transcript is a console block that begins with $"});
    }
    const std::map<std::size_t, CommandResult> results = run_transcripts(page, repository, check.faults);
    check.commands_run = results.size();

    const Lines lines = lines_of(markdown);
    std::size_t copied = 0;
    for (const Transcript& transcript : page.transcripts) {
        for (const Command& command : transcript.commands) {
            if (const auto result = results.find(command.line); result != results.end()) {
                check.updated += joined(LineSpan{lines}.first(command.output_line - 1).subspan(copied));
                check.updated += joined(compare_output(command, result->second, check.faults), transcript.indent);
                copied = command.output_line - 1 + command.output.size();
            }
        }
    }
    check.updated += joined(LineSpan{lines}.subspan(copied));
    return check;
}

} // namespace reckon::docs
