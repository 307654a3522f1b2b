#include "bindings/cpp_text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace reckon::cli {
namespace {

// Identifiers in snake case have no capitals, so only these words can be in their way. A macro that takes arguments is
// not, as no bracket follows a name of the user's.
constexpr std::string_view reserved_words =
    // Keywords, to C++26, and those of compilers' extensions.
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char16_t char32_t char8_t class"
    " co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue contract_assert"
    " decltype default delete do double dynamic_cast else enum explicit export extern false float for friend goto if"
    " inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public"
    " register reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch"
    " template this thread_local throw true try typedef typeid typename typeof union unsigned using virtual void"
    " volatile wchar_t while xor xor_eq"
    // Macros of compilers, of the C library and of POSIX.
    " i386 linux mips sparc sun unix errno math_errhandling stderr stdin stdout complex d_fileno h_addr h_errno"
    " s6_addr s6_addr16 s6_addr32 sa_handler sa_sigaction sched_priority si_addr si_band si_fd si_int si_pid si_ptr"
    " si_status si_uid si_value st_atime st_ctime st_mtime"
    // Of windows.h and the Windows C library.
    " abnormal_termination cdecl daylight environ exception_code exception_info far hyper interface"
    " midl_user_allocate midl_user_free near onexit_t pascal s_addr s_host s_imp s_impno s_lh s_net small sys_errlist"
    " sys_nerr timezone tzname"
    // Of Qt.
    " emit foreach forever signals slots ";

/// windows.h defines each of these with small numbers after it, for the controls of its dialogs.
constexpr std::string_view numbered_macros = " chx cmb ctl edt frm grp ico lst psh rad rct scr stc ";

bool is_reserved_in_cpp(std::string_view word) {
    const std::string_view number = word.substr(std::min<std::size_t>(word.size(), 3));
    return is_listed(reserved_words, word) ||
           (!number.empty() && number.size() <= 2 && number.find_first_not_of("0123456789") == std::string_view::npos &&
            is_listed(numbered_macros, word.substr(0, 3)));
}

} // namespace

std::vector<std::string> cpp_identifiers(std::span<const std::string> names, NameCase name_case,
                                         std::span<const std::string_view> taken) {
    return identifiers_for(names, name_case, {is_reserved_in_cpp, Letters::escaped}, taken);
}

bool is_cpp_namespace(std::string_view text) {
    const auto is_in_use = [](std::string_view word) {
        return is_reserved_in_cpp(word) || is_listed(" std reckon main ", word);
    };
    return is_qualified_name(text, "::", {is_in_use, Letters::ascii});
}

std::string cpp_literal(std::string_view text) {
    std::string literal = "\"";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        // Two question marks could begin a trigraph.
        if (byte < 0x20 || byte > 0x7E || letter == '"' || letter == '\\' || letter == '?') {
            literal += fmt::format("\\{:03o}", unsigned{byte});
        } else {
            literal += letter;
        }
    }
    literal += '"';
    return text.find('\0') == std::string_view::npos ? literal : fmt::format("{{{}, {}}}", literal, text.size());
}

} // namespace reckon::cli
