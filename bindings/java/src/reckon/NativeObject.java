package reckon;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.ToIntFunction;

/** Something that the native library holds. Closing frees it at once; otherwise the garbage collector does. */
public abstract class NativeObject implements AutoCloseable {
    private static final Cleaner CLEANER = Cleaner.create();

    /** Enough for the stops of one brain, which cannot be asked for twice. */
    private static final int FIRST_CAPACITY = 512;

    private final long handle;
    private final Cleaner.Cleanable cleanable;
    private volatile boolean closed;

    NativeObject(long created) {
        handle = created;
        cleanable = CLEANER.register(this, () -> CApi.reckon_destroy(created));
    }

    /** Any thread may close it, more than once. */
    @Override
    public final synchronized void close() {
        closed = true;
        cleanable.clean();
    }

    final boolean isClosed() {
        return closed;
    }

    /** Give the status of the call that takes it to {@link #check}. */
    final long handle() {
        if (closed) {
            throw new IllegalStateException("this " + getClass().getSimpleName() + " is closed");
        }
        return handle;
    }

    /** It also keeps this object from the collector until the call that gave the status has returned. */
    final void check(int status) {
        try {
            if (status != CApi.OK) {
                throw new ReckonException(status, message());
            }
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    final String message() {
        final byte[] text = new byte[CApi.reckon_message(handle, null, 0) + 1];
        final int length = CApi.reckon_message(handle, text, text.length);
        Reference.reachabilityFence(this);
        return new String(text, 0, Math.min(length, text.length - 1), StandardCharsets.UTF_8);
    }

    /** All the items of a function that fills an array. */
    final ByteBuffer fetch(int itemSize, Filler filler) {
        final int[] count = {0};
        byte[] items = new byte[FIRST_CAPACITY];
        int status = filler.fill(items, items.length / itemSize, count);
        while (status == ReckonException.Status.SHORT_ARRAY.code() && count[0] >= items.length / itemSize) {
            items = new byte[(count[0] + 1) * itemSize];
            status = filler.fill(items, count[0] + 1, count);
        }
        check(status);
        return CApi.struct(Arrays.copyOf(items, count[0] * itemSize));
    }

    final String fetchText(Filler filler) {
        return new String(fetch(1, filler).array(), StandardCharsets.UTF_8);
    }

    /** The handle that a function makes from this object. */
    final long create(ToIntFunction<long[]> function) {
        final long[] made = {0};
        check(function.applyAsInt(made));
        return made[0];
    }

    /** The last three parameters of a function that fills an array or a text. */
    interface Filler {
        int fill(byte[] items, int capacity, int[] count);
    }
}
