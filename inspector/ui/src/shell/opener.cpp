#include "shell/opener.hpp"

#include <reckon/definition_file.hpp>

#include "load.hpp"

#include <algorithm>
#include <utility>

namespace reckon::ui {
namespace {

namespace fs = std::filesystem;

Result<FileKind> kind_of(const fs::path& file) {
    std::error_code ignored;
    if (fs::exists(file, ignored) && !fs::is_regular_file(file, ignored)) {
        return Error{"the inspector opens only plain files; save it as one first", path_text(file)};
    }
    Result<FileKind> kind = file_kind(file);
    if (!kind || (kind.value() != FileKind::unknown && kind.value() != FileKind::state)) {
        return kind;
    }
    // Their own readers can say what is wrong with them.
    if (file.extension() == ".toml" || file.extension() == ".jsonl") {
        return file.extension() == ".toml" ? FileKind::definition : FileKind::scenario;
    }
    return Error{"this is no definition, scenario, snapshot or recording", path_text(file)};
}

void drop_included(const fs::path& definition, std::vector<fs::path>& candidates) {
    std::error_code ignored;
    const auto files = fs::is_regular_file(definition, ignored) ? read_definition_files(definition) : Error{};
    for (std::size_t i = 0; files && i + 1 < files.value().size(); ++i) {
        std::erase_if(candidates,
                      [&](const fs::path& file) { return fs::equivalent(file, files.value()[i].path, ignored); });
    }
}

/// The definition of the same name, or else the only one in the folder that no other includes. Empty if there is none.
fs::path definition_beside(const fs::path& scenario) {
    std::error_code error;
    if (fs::path same = fs::path{scenario}.replace_extension(".toml"); fs::is_regular_file(same, error)) {
        return same;
    }
    std::vector<fs::path> found;
    for (fs::directory_iterator entry{fs::absolute(scenario, error).parent_path(), error};
         !error && entry != fs::directory_iterator{}; entry.increment(error)) {
        if (entry->path().extension() == ".toml") {
            found.push_back(entry->path());
        }
    }
    constexpr std::size_t most_read = 64;
    const std::vector<fs::path> to_read =
        found.size() > 1 && found.size() <= most_read ? found : std::vector<fs::path>{};
    for (const fs::path& file : to_read) {
        drop_included(file, found);
    }
    return found.size() == 1 ? found.front() : fs::path{};
}

/// Whether the definition could be a tuning of the recording's.
bool are_related(const Definition& definition, const Recording& recording) {
    return recording.definitions().empty() || share_a_behavior(definition, *recording.definitions().back());
}

bool are_related(const Recording& one, const Recording& other) {
    return one.definitions().empty() || are_related(*one.definitions().back(), other);
}

bool have_one_file(const Source& one, const Source& other) {
    std::error_code ignored;
    return fs::equivalent(one.file, other.file, ignored);
}

/// The source, with as many of its folders in its name as tell it from the other's file.
Source named_apart(Source source, const Source& other) {
    std::error_code ignored;
    fs::path own = fs::absolute(source.file, ignored).lexically_normal();
    fs::path others = fs::absolute(other.file, ignored).lexically_normal();
    fs::path name = own.filename();
    while (own.filename() == others.filename() && own.has_relative_path()) {
        own = own.parent_path();
        others = others.parent_path();
        name = own.filename() / name;
    }
    source.name = path_text(name);
    return source;
}

/// The first moment at which every bot that thinks in the first seconds has thought.
Time opening_time(const Recording& recording) {
    const Time limit = after(recording.first_time(), Duration{5000});
    Time opening = recording.first_time();
    for (const BotId bot : recording.bots()) {
        if (const auto times = recording.times(bot); !times.empty() && times.front() <= limit) {
            opening = std::max(opening, times.front());
        }
    }
    return opening;
}

} // namespace

void Opener::open(const fs::path& file) {
    std::error_code ignored;
    if (fs::is_directory(file, ignored)) {
        session_.tests = file;
        ++session_.tests_version;
        return;
    }
    const Result<FileKind> kind = kind_of(file);
    if (!kind) {
        session_.report(kind.errors());
        return;
    }
    // Definitions go first, because a scenario cannot be read without one.
    const auto is_definition = [](const Waiting& other) { return other.kind == FileKind::definition; };
    const auto first_other = std::find_if_not(waiting_.begin(), waiting_.end(), is_definition);
    waiting_.insert(kind.value() == FileKind::definition ? first_other : waiting_.end(), {file, kind.value()});
}

void Opener::open_beside(const fs::path& file) {
    const Result<FileKind> kind = kind_of(file);
    if (!kind) {
        session_.report(kind.errors());
    } else if (kind.value() != FileKind::recording) {
        session_.report({{"only a recording can be compared with the one on screen", path_text(file)}});
    } else {
        waiting_.push_back({file, FileKind::recording, true});
    }
}

void Opener::close_recording() {
    const Source other = session_.other_source();
    session_.compare_with({});
    if (other.recording) {
        scenario_.clear();
        session_.set_source_in_place(other);
    } else {
        close_source();
    }
}

void Opener::close_source() {
    scenario_.clear();
    session_.set_source({});
}

bool Opener::busy() const {
    return !waiting_.empty() || session_.jobs().progress(job_);
}

void Opener::update() {
    if (waiting_.empty() || session_.jobs().progress(job_)) {
        return;
    }
    const Waiting next = std::move(waiting_.front());
    waiting_.pop_front();
    job_ = "Opening " + path_text(next.file.filename());
    if (next.kind == FileKind::definition) {
        open_definition(next.file);
    } else if (next.kind == FileKind::scenario) {
        open_scenario(next.file);
    } else {
        session_.jobs().start(
            job_,
            [next](Progress& progress) {
                return next.kind == FileKind::snapshot ? load_snapshot_source(next.file)
                                                       : load_recording_source(next.file, progress);
            },
            [this, is_beside = next.is_beside](const Result<Source>& loaded) {
                if (is_beside && session_.recording() != nullptr) {
                    take_beside(loaded);
                } else {
                    take_source(loaded);
                }
            });
    }
}

void Opener::open_definition(const fs::path& file) {
    session_.jobs().start(
        job_, [file](Progress&) { return DefinitionDocument::open(file); },
        [this](const Result<DefinitionDocument>& opened) {
            if (opened) {
                guard_.run({.document = true}, [this, document = opened.value()] { take_document(document); });
            } else {
                session_.report(opened.errors());
            }
        });
}

void Opener::open_scenario(const fs::path& file) {
    if (session_.document() != nullptr) {
        session_.jobs().start(
            job_,
            [file, definition = session_.document()->saved()](Progress& progress) {
                return load_scenario_source(file, definition, progress);
            },
            [this, file](const Result<Source>& loaded) { take_source(loaded, file); });
        return;
    }
    scenario_ = file;
    if (const fs::path definition = definition_beside(file); !definition.empty()) {
        open(definition);
    } else {
        session_.report({{"a scenario needs its definition: open that too, or give --definition. One is found only if "
                          "it has the scenario's name or is the folder's only .toml that no other includes",
                          path_text(file)}});
    }
}

void Opener::take_document(DefinitionDocument document) {
    const bool awaited = session_.document() == nullptr;
    const bool related = session_.recording() == nullptr || are_related(*document.definition(), *session_.recording());
    if (const auto other = session_.other_source().recording; other && !are_related(*document.definition(), *other)) {
        session_.compare_with({});
    }
    session_.set_document(std::move(document));
    if (!related && !session_.is_live()) {
        close_recording();
    }
    if (awaited && !scenario_.empty()) {
        session_.dismiss_problems();
    }
    if (!scenario_.empty() && waiting_.empty()) {
        waiting_.push_back({scenario_, FileKind::scenario});
    }
}

void Opener::take_source(const Result<Source>& loaded, const fs::path& scenario) {
    if (!loaded) {
        session_.report(loaded.errors());
        return;
    }
    const Source& source = loaded.value();
    const DefinitionDocument* document = session_.document();
    const bool worth_keeping = session_.has_own_definition();
    const bool keeps = source.recording->definitions().empty() ||
                       (worth_keeping && are_related(*document->definition(), *source.recording));
    const Action show = [this, source, scenario, keeps, worth_keeping] {
        if (!keeps && worth_keeping) {
            session_.report(
                {{document_name(*session_.document()) + " has none of its behaviors, and was closed", source.name}});
        }
        if (!keeps) {
            session_.set_document(DefinitionDocument{source.recording->definitions().back()});
        }
        if (const std::optional<Error> damage = source.recording->damage()) {
            session_.report({*damage});
        }
        scenario_ = scenario;
        show_source(source);
    };
    guard_.run({.document = !keeps, .source = true}, show);
}

void Opener::show_source(Source source) {
    // A file that is opened again has probably been written again, so what was read of it is stale.
    const bool is_again = have_one_file(source, session_.source());
    Source first = is_again || session_.source().file.empty() ? session_.other_source() : session_.source();
    if (source.file.empty() || first.file.empty() || !are_related(*first.recording, *source.recording)) {
        if (!source.file.empty() && !first.file.empty()) {
            session_.report({{first.name + " has none of its behaviors, and was closed", source.name}});
        }
        first = {};
    }
    if (!first.recording || have_one_file(source, first)) {
        session_.compare_with({});
        session_.set_source(std::move(source));
        session_.seek(std::max(session_.time(), opening_time(*session_.recording())));
        return;
    }
    session_.compare_with(named_apart(first, source));
    session_.set_source_in_place(named_apart(std::move(source), first));
    session_.raise = Panel::report;
}

void Opener::take_beside(const Result<Source>& loaded) {
    if (!loaded) {
        session_.report(loaded.errors());
        return;
    }
    const Source& source = loaded.value();
    if (have_one_file(source, session_.source())) {
        session_.report({{"this recording is the one on screen; choose another to compare it with", source.name}});
    } else if (!are_related(*session_.recording(), *source.recording)) {
        session_.report(
            {{session_.source_name() + " has none of its behaviors, so they cannot be compared", source.name}});
    } else {
        if (const std::optional<Error> damage = source.recording->damage()) {
            session_.report({*damage});
        }
        session_.compare_with(named_apart(source, session_.source()));
        session_.raise = Panel::report;
    }
}

} // namespace reckon::ui
