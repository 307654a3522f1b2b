#include <reckon/internal/pick_think.hpp>

#include "command.hpp"
#include "progress.hpp"
#include "report_output.hpp"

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

class ReportCommand final : public Command {
public:
    Usage usage() override {
        return {"report",
                "Sum up a recording: shares, behaviors that never win, loops, failures, suspect inputs",
                {{"RECORDING", &file_, "The recording"}, {"--json", &json_, "Print one line of JSON"}}};
    }

    Exit run(const Streams& streams) override {
        ProgressLine progress{streams.err, "Reading"};
        ReporterWithProgress reporter{progress};
        const std::optional<Error> damage = read_recording(file_, reporter).value().damage;
        progress.clear();
        warn_of_damage(streams.err, damage);
        if (json_) {
            Json json = report_json(reporter.report());
            json["damage"] = damage ? Json(damage->message) : Json();
            print_json(streams.out, json);
        } else {
            print_report(streams.out, reporter.report());
        }
        return damage ? Exit::bad_input : Exit::success;
    }

private:
    std::string file_;
    bool json_ = false;
};

} // namespace

std::unique_ptr<Command> make_report() {
    return std::make_unique<ReportCommand>();
}

} // namespace reckon::cli
