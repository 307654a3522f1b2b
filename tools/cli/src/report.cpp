#include <reckon/internal/pick_think.hpp>

#include "command.hpp"
#include "progress.hpp"
#include "report_output.hpp"
#include "table.hpp"

#include <ostream>

namespace reckon::cli {
namespace {

class ReporterWithProgress final : public Reporter {
public:
    explicit ReporterWithProgress(ProgressLine& progress) : progress_(progress) {}

    bool on_progress(std::uint64_t bytes, std::uint64_t total) override { return progress_.update(bytes, total); }

private:
    ProgressLine& progress_;
};

struct ReportOfFile {
    Report report{};
    std::optional<Error> damage{};

    [[nodiscard]] Json json() const {
        Json object = report_json(report);
        object["damage"] = damage ? Json(damage->message) : Json();
        return object;
    }
};

ReportOfFile report_on(const std::string& file, std::ostream& err) {
    ProgressLine progress{err, "Reading"};
    ReporterWithProgress reporter{progress};
    const std::optional<Error> damage = read_recording(file, reporter).value().damage;
    progress.clear();
    warn_of_damage(err, damage);
    return {reporter.report(), damage};
}

class ReportCommand final : public Command {
public:
    Usage usage() override {
        return {
            "report",
            "Sum up a recording and find trouble in it, or compare two",
            {{"RECORDING", &files_, "The recording, or two to compare"}, {"--json", &json_, "Print one line of JSON"}}};
    }

    Exit run(const Streams& streams) override {
        if (files_.size() > 2) {
            refuse("report takes one recording, or two to compare");
        }
        const std::vector<ReportOfFile> read =
            transformed(files_, [&](const std::string& file) { return report_on(file, streams.err); });
        const ReportOfFile& a = read.front();
        const ReportOfFile& b = read.back();
        if (json_) {
            print_json(streams.out,
                       read.size() == 1
                           ? a.json()
                           : Json{{"a", a.json()},
                                  {"b", b.json()},
                                  {"changes", json_array(compare(a.report, b.report), report_change_json)}});
        } else if (read.size() == 1) {
            print_report(streams.out, a.report);
        } else {
            print_comparison(streams.out, files_.front(), a.report, files_.back(), b.report);
        }
        return a.damage || b.damage ? Exit::bad_input : Exit::success;
    }

private:
    std::vector<std::string> files_;
    bool json_ = false;
};

} // namespace

std::unique_ptr<Command> make_report() {
    return std::make_unique<ReportCommand>();
}

} // namespace reckon::cli
