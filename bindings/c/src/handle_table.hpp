#pragma once

#include <reckon.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

// Every object of the C API is in one table, where a handle is checked without a lock.

namespace reckon::c {

/// The last two are never handed to the host.
enum class ObjectType : std::uint8_t { none, definition, brain, senses, batch, squad, recorder, link };

/// `a brain`.
std::string_view to_string(ObjectType type) noexcept;

class Object {
public:
    Object() = default;
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    virtual ~Object() = default;

    /// Runs once, when its handle is destroyed. Other threads may still be using the object.
    virtual void on_destroy() noexcept {}

    /// Any thread may call these two.
    void set_message(std::string_view text) noexcept;
    [[nodiscard]] std::string message() const;

private:
    std::unique_ptr<std::string> message_;
};

/// What the handle says that it is, even if it is destroyed.
ObjectType type_of(reckon_handle handle) noexcept;

reckon_handle add_object(ObjectType type, std::unique_ptr<Object> object);

/// Makes the handle stale. The object is deleted once no `Ref` has it. False if it was not live.
bool destroy_object(reckon_handle handle) noexcept;

bool is_live(reckon_handle handle) noexcept;

/// Why a handle is not live: `is null`, `is of a brain that was destroyed`.
std::string why_not_live(reckon_handle handle);

/// For `Ref`. `retain` gives null unless the handle is live.
Object* retain(reckon_handle handle) noexcept;
void retain_again(reckon_handle handle) noexcept;
void release(reckon_handle handle) noexcept;

/// Keeps an object from being deleted.
template <class T> class Ref {
public:
    Ref() = default;

    /// Empty unless the handle is live, and of a T.
    explicit Ref(reckon_handle handle) noexcept
        : object_(is_of_type(handle) ? static_cast<T*>(retain(handle)) : nullptr),
          handle_(object_ != nullptr ? handle : 0) {}

    Ref(const Ref& other) noexcept : object_(other.object_), handle_(other.handle_) {
        if (object_ != nullptr) {
            retain_again(handle_);
        }
    }

    Ref(Ref&& other) noexcept
        : object_(std::exchange(other.object_, nullptr)), handle_(std::exchange(other.handle_, 0)) {}

    Ref& operator=(Ref other) noexcept {
        std::swap(object_, other.object_);
        std::swap(handle_, other.handle_);
        return *this;
    }

    ~Ref() {
        if (object_ != nullptr) {
            release(handle_);
        }
    }

    explicit operator bool() const noexcept { return object_ != nullptr; }
    T& operator*() const noexcept { return *object_; }
    T* operator->() const noexcept { return object_; }
    [[nodiscard]] T* get() const noexcept { return object_; }
    [[nodiscard]] reckon_handle handle() const noexcept { return handle_; }

private:
    static bool is_of_type(reckon_handle handle) noexcept {
        if constexpr (requires { T::type; }) {
            return type_of(handle) == T::type;
        } else if constexpr (requires { T::types; }) {
            return type_of(handle) == T::types[0] || type_of(handle) == T::types[1];
        } else {
            return true;
        }
    }

    T* object_ = nullptr;
    reckon_handle handle_ = 0;
};

} // namespace reckon::c
