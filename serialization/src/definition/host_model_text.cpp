#include <reckon/internal/host_model_text.hpp>

#include <reckon/internal/hosts.hpp>
#include <reckon/internal/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <span>
#include <utility>

// The text is words, each followed by a space. A word such as `input` says what follows it. A name is a colon and then
// its bytes, most of the punctuation as `%2E`.

namespace reckon::detail {
namespace {

constexpr std::string_view model_text_start = "model 1 ";

// Each list is in the order of its enumeration.
constexpr auto model_input_words = std::to_array<std::string_view>({"number", "duration", "id"});
constexpr auto model_supply_words = std::to_array<std::string_view>({"required", "optional", "lazy"});
constexpr auto model_group_words = std::to_array<std::string_view>({"entities", "positions"});
constexpr auto model_presence_words = std::to_array<std::string_view>({"never", "sometimes", "always"});
constexpr auto model_param_words = std::to_array<std::string_view>({"flag", "integer", "number", "duration", "text"});

std::string model_name(std::string_view name) {
    std::string word = ":";
    for (const char c : name) {
        const bool is_plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
        word += is_plain ? std::string{c} : fmt::format("%{:02X}", unsigned{static_cast<unsigned char>(c)});
    }
    return word;
}

class HostModelReader {
public:
    explicit HostModelReader(std::string_view text) : rest_(text) {}

    Result<HostModel> read() && {
        while (is_good_ && !rest_.empty()) {
            read_item(word());
        }
        const auto lacks_its_group = [&](const HostInput& input) {
            return !input.group.empty() && find_named(model_.groups, input.group) == nullptr;
        };
        if (!is_good_ || std::any_of(model_.inputs.begin(), model_.inputs.end(), lacks_its_group)) {
            return Error{"the model in these bindings is damaged; generate them again with `reckon bindings`"};
        }
        return std::move(model_);
    }

private:
    void read_item(std::string_view sort) {
        if (sort == "input") {
            model_.inputs.push_back(
                {name(), name(), choice<InputType>(model_input_words), choice<Supply>(model_supply_words), {}, {}});
        } else if (sort == "value" && !model_.inputs.empty()) {
            model_.inputs.back().values.push_back(name());
        } else if (sort == "trait" && !model_.inputs.empty()) {
            model_.inputs.back().kinds.push_back(name());
        } else if (sort == "group") {
            model_.groups.push_back({name(), choice<bool>(model_group_words)});
        } else if (sort == "type") {
            model_.types.push_back(
                {name(), choice<Presence>(model_presence_words), choice<Presence>(model_presence_words), {}});
        } else if (sort == "param" && !model_.types.empty()) {
            model_.types.back().params.push_back(
                {name(), choice<ParamType>(model_param_words), choice<Presence>(model_presence_words)});
        } else if (sort == "kind") {
            model_.kinds.push_back(name());
        } else if (sort == "set") {
            model_.sets.push_back(name());
        } else {
            is_good_ = false;
        }
    }

    std::string_view word() {
        const std::string_view first = rest_.substr(0, rest_.find(' '));
        rest_.remove_prefix(std::min(rest_.size(), first.size() + 1));
        return first;
    }

    template <class Enum> Enum choice(std::span<const std::string_view> words) {
        const auto found = std::find(words.begin(), words.end(), word());
        is_good_ = is_good_ && found != words.end();
        return static_cast<Enum>(is_good_ ? found - words.begin() : 0);
    }

    std::string name() {
        const std::string_view spelled = word();
        is_good_ = is_good_ && spelled.starts_with(':');
        std::string bytes;
        for (std::size_t i = 1; is_good_ && i < spelled.size(); ++i) {
            auto byte = static_cast<unsigned char>(spelled[i]);
            if (byte == '%') {
                const std::string_view digits = spelled.substr(i + 1, 2);
                const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr;
                is_good_ = end - digits.data() == 2;
                i += 2;
            }
            bytes += static_cast<char>(byte);
        }
        return bytes;
    }

    std::string_view rest_;
    HostModel model_;
    bool is_good_ = true;
};

} // namespace

std::vector<std::string> host_model_text(const HostModel& model) {
    std::vector<std::string> parts{std::string{model_text_start}};
    const auto add_names = [&](std::string_view sort, const std::vector<std::string>& names) {
        for (const std::string& name : names) {
            parts.push_back(fmt::format("{} {} ", sort, model_name(name)));
        }
    };
    for (const HostInput& input : model.inputs) {
        parts.push_back(fmt::format("input {} {} {} {} ", model_name(input.group), model_name(input.name),
                                    word_for(input.type, model_input_words),
                                    word_for(input.supply, model_supply_words)));
        add_names("value", input.values);
        add_names("trait", input.kinds);
    }
    for (const HostGroup& group : model.groups) {
        parts.push_back(
            fmt::format("group {} {} ", model_name(group.name), word_for(group.has_positions, model_group_words)));
    }
    for (const HostType& type : model.types) {
        parts.push_back(fmt::format("type {} {} {} ", model_name(type.name),
                                    word_for(type.target, model_presence_words),
                                    word_for(type.position, model_presence_words)));
        for (const HostParam& param : type.params) {
            parts.push_back(fmt::format("param {} {} {} ", model_name(param.name),
                                        word_for(param.type, model_param_words),
                                        word_for(param.presence, model_presence_words)));
        }
    }
    add_names("kind", model.kinds);
    add_names("set", model.sets);
    return parts;
}

Result<HostModel> parse_host_model(std::string_view text) {
    if (!text.starts_with(model_text_start)) {
        return Error{"these bindings are not from this version of Reckon; generate them again with `reckon bindings`"};
    }
    return HostModelReader{text.substr(model_text_start.size())}.read();
}

} // namespace reckon::detail
