package reckon;

import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;

/** A copy of an array of the library's structs, so that reading it can never reach freed memory. */
final class Structs {
    /** An offset from it is an address. */
    private static final Pointer MEMORY = new Pointer(0);

    ByteBuffer bytes;
    int count;
    private final int size;

    Structs(int size) {
        this(size, CApi.struct(new byte[0]));
    }

    Structs(int size, ByteBuffer bytes) {
        this.size = size;
        this.bytes = bytes;
        count = bytes.capacity() / size;
    }

    /** What {@code read} makes of the offset of each item. */
    static <T> List<T> list(ByteBuffer items, int size, IntFunction<T> read) {
        final List<T> list = new ArrayList<>();
        for (int at = 0; at < items.capacity(); at += size) {
            list.add(read.apply(at));
        }
        return List.copyOf(list);
    }

    /** The offset of an item. */
    int at(int index) {
        return Objects.checkIndex(index, count) * size;
    }

    void copyFrom(long address, int items) {
        final int length = Math.multiplyExact(items, size);
        if (length > bytes.capacity()) {
            bytes = CApi.struct(new byte[Math.addExact(length, length / 2)]);
        }
        if (items > 0) {
            MEMORY.read(address, bytes.array(), 0, length);
        }
        count = items;
    }

    void copyTo(long address) {
        MEMORY.write(address, bytes.array(), 0, count * size);
    }
}
