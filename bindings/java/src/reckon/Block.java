package reckon;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;

/** Memory that native code can point into. It is freed by the collector, so keep it reachable during a call. */
final class Block {
    ByteBuffer bytes;
    FloatBuffer floats;
    IntBuffer ints;
    LongBuffer longs;
    private long address;

    Block() {
        allocate(128);
    }

    /** Null gives an empty one. */
    static Block of(byte[] content) {
        final Block block = new Block();
        if (content != null) {
            block.reserve(content.length).bytes.put(0, content);
        }
        return block;
    }

    /** It changes when the block grows. */
    long address() {
        return address;
    }

    /** Keeps the content. */
    Block reserve(long size) {
        if (size > bytes.capacity()) {
            final ByteBuffer old = bytes;
            allocate(Math.toIntExact(size + size / 2));
            bytes.put(0, old, 0, old.capacity());
        }
        return this;
    }

    private void allocate(int size) {
        bytes = ByteBuffer.allocateDirect(size).order(ByteOrder.nativeOrder());
        floats = bytes.asFloatBuffer();
        ints = bytes.asIntBuffer();
        longs = bytes.asLongBuffer();
        address = Pointer.nativeValue(Native.getDirectBufferPointer(bytes));
    }
}
