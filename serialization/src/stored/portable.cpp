#include "stored/portable.hpp"

#include <reckon/internal/program.hpp>
#include <reckon/internal/text.hpp>

#include "stored/envelope.hpp"
#include "stored/state_layout.hpp"

// A host may link its own cereal, of another version.
#define cereal reckon_cereal // NOLINT(readability-identifier-naming): it renames a namespace
#include <cereal/archives/portable_binary.hpp>
#undef cereal

#include <algorithm>
#include <map>
#include <sstream>

namespace reckon::detail {
namespace {

using OutputArchive = reckon_cereal::PortableBinaryOutputArchive;
using InputArchive = reckon_cereal::PortableBinaryInputArchive;

/// Only fixed-width numbers reach cereal. Its own strings, lists, bools and enums load unchecked.
class Packer {
public:
    static constexpr bool reads = false;
    static constexpr std::uint32_t version = stored_version;

    void operator()(std::uint64_t value) { archive_(value); }
    void operator()(Time value) { archive_(value.count()); }
    void operator()(bool value) { word(value ? 1 : 0, 1); }
    void operator()(float value) { archive_(value); }
    void word(std::uint8_t value, std::uint8_t /*last*/) { archive_(value); }
    void count(std::size_t value) { archive_(static_cast<std::uint32_t>(value)); }

    void operator()(const std::string& text) {
        count(text.size());
        archive_(reckon_cereal::binary_data(text.data(), text.size()));
    }

    /// A name is spelled out once, and after that is its number. A definition has far fewer than 65,536.
    template <class Kind> void name(const std::string& text) {
        const auto [entry, is_new] = names_.emplace(text, static_cast<std::uint16_t>(names_.size()));
        archive_(entry->second);
        if (is_new) {
            (*this)(text);
        }
    }

    std::string bytes() const { return stream_.str(); }

private:
    std::ostringstream stream_;
    OutputArchive archive_{stream_, OutputArchive::Options::LittleEndian()};
    std::map<std::string_view, std::uint16_t> names_;
};

class Unpacker {
public:
    static constexpr bool reads = true;

    Unpacker(std::string_view payload, std::uint32_t its_version)
        : version(its_version), stream_(std::string{payload}), left_(payload.size() - 1) {}

    std::uint32_t version;

    void operator()(std::uint64_t& value) { value = next<std::uint64_t>(); }
    void operator()(Time& value) { value = Time{next<std::int64_t>()}; }
    void operator()(float& value) { value = next<float>(); }

    void operator()(bool& value) {
        std::uint8_t byte = 0;
        word(byte, 1);
        value = byte != 0;
    }

    void word(std::uint8_t& value, std::uint8_t last) {
        value = next<std::uint8_t>();
        if (value > last) {
            bad_format("a flag or a word has an unknown value");
        }
    }

    void count(std::size_t& value) {
        value = next<std::uint32_t>();
        if (value > left_) {
            bad_format("a list or a text is longer than the bytes that are left");
        }
    }

    void operator()(std::string& text) {
        std::size_t size = 0;
        count(size);
        left_ -= size;
        text.resize(size);
        archive_(reckon_cereal::binary_data(text.data(), size));
    }

    template <class Kind> void name(std::string& text) {
        const std::size_t number = next<std::uint16_t>();
        if (number > names_.size()) {
            bad_format("a name is used before it is spelled out");
        }
        if (number == names_.size()) {
            (*this)(names_.emplace_back());
        }
        budget_.spend(names_[number]);
        text = names_[number];
        if (program_ != nullptr && !is_known<Kind>(text)) {
            throw FormatError{"the state does not fit its definition, which has no such name as " + quote(text)};
        }
    }

    void allow_only_names_of(const Definition& definition) { program_ = &definition.program(); }

    [[nodiscard]] bool is_at_end() const { return left_ == 0; }

private:
    template <class Kind> [[nodiscard]] bool is_known(const std::string& name) const {
        if constexpr (std::is_same_v<Kind, GraceSubject>) {
            return std::binary_search(program_->grace_subjects.begin(), program_->grace_subjects.end(), name);
        } else {
            return static_cast<bool>(program_->names<Kind>().find(name));
        }
    }

    template <class Number> Number next() {
        if (left_ < sizeof(Number)) {
            bad_format("a value runs past the end");
        }
        left_ -= sizeof(Number);
        Number value{};
        archive_(value);
        return value;
    }

    std::istringstream stream_;
    InputArchive archive_{stream_};
    std::size_t left_;
    std::vector<std::string> names_;
    NameBudget budget_;
    const Program* program_ = nullptr;
};

constexpr auto transfer_blob = [](auto& io, auto& state) {
    io(state.bot);
    transfer_state(io, state, io.version);
};

constexpr auto transfer_after_definition = [](auto& io, auto& snapshot) {
    transfer_blob(io, snapshot.state);
    io(snapshot.now);
    io(snapshot.time);
    io(snapshot.think);
    io(snapshot.note);
    transfer_list(io, snapshot.annotations, [&](auto& annotation) {
        io(annotation.id);
        io(annotation.name);
        io(annotation.kind);
        transfer_optional(io, annotation.position, [&](auto& position) {
            io(position.x);
            io(position.y);
        });
    });
};

/// They come last, and a snapshot that has none ends before them.
constexpr auto transfer_expectations = [](auto& io, auto& expectations) {
    transfer_list(io, expectations, [&](auto& expectation) {
        io(expectation.runs);
        io(expectation.behavior);
        transfer_optional(io, expectation.target);
        io(expectation.priority);
    });
};

template <class Value, class Transfer> std::string pack_with(const Value& value, const Transfer& transfer) {
    Packer packer;
    transfer(packer, value);
    return packer.bytes();
}

template <class Value, class Transfer>
Value unpack_with(std::string_view payload, std::uint32_t version, const Transfer& transfer) {
    if (!payload.starts_with('\1')) {
        bad_format("it does not begin with the mark of little-endian numbers");
    }
    Unpacker unpacker{payload, version};
    Value value;
    transfer(unpacker, value);
    if (!unpacker.is_at_end()) {
        bad_format("there are bytes after its content");
    }
    return value;
}

} // namespace

std::string pack(const BrainState& state) {
    return pack_with(state, transfer_blob);
}

std::string pack(const PackedSnapshot& snapshot) {
    return pack_with(snapshot, [](Packer& io, const PackedSnapshot& packed) {
        io(packed.definition);
        transfer_after_definition(io, packed);
        if (!packed.expectations.empty()) {
            transfer_expectations(io, packed.expectations);
        }
    });
}

BrainState unpack_state(std::string_view payload, std::uint32_t version) {
    return unpack_with<BrainState>(payload, version, transfer_blob);
}

PackedSnapshot unpack_snapshot(std::string_view payload, std::uint32_t version,
                               const std::function<const Definition&(std::string_view)>& load) {
    return unpack_with<PackedSnapshot>(payload, version, [&](Unpacker& io, PackedSnapshot& packed) {
        io(packed.definition);
        io.allow_only_names_of(load(packed.definition));
        transfer_after_definition(io, packed);
        if (version > 1 && !io.is_at_end()) {
            transfer_expectations(io, packed.expectations);
        }
    });
}

} // namespace reckon::detail
