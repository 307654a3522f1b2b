package reckon;

import com.sun.jna.Native;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;

/**
 * The functions of reckon.h. A pointer is an array, which JNA copies for the call, or the address of a {@link Block}.
 */
final class CApi {
    static final int ABI_VERSION = 1;
    static final int OK = 0;

    static {
        Native.register(CApi.class, Library.load());
    }

    private CApi() {
    }

    /** Text as the library takes it. Null stays null. */
    static byte[] text(String text) {
        if (text == null) {
            return null;
        }
        if (text.indexOf('\0') >= 0) {
            throw new IllegalArgumentException("the text has a NUL character at " + text.indexOf('\0'));
        }
        return (text + '\0').getBytes(StandardCharsets.UTF_8);
    }

    static int flag(boolean value) {
        return value ? 1 : 0;
    }

    static ByteBuffer struct(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    }

    /** A struct that begins with its size. */
    static ByteBuffer sizedStruct(int size) {
        return struct(new byte[size]).putInt(0, size);
    }

    /** A duration that is too long for a {@code long} is the longest that fits. */
    static long millis(Duration duration) {
        final long seconds = duration.getSeconds();
        if (seconds >= Long.MAX_VALUE / 1000 || seconds <= Long.MIN_VALUE / 1000) {
            return seconds > 0 ? Long.MAX_VALUE : Long.MIN_VALUE;
        }
        return duration.toMillis();
    }

    static native String reckon_version();
    static native String reckon_status_text(int status);
    static native int reckon_message(long object, byte[] text, int capacity);
    static native int reckon_destroy(long object);

    static native int reckon_definition_create(int abiVersion, long[] definition);
    static native int reckon_load_file(long definition, byte[] file);
    static native int reckon_load_text(long definition, byte[] text, int length, byte[] file);
    static native int reckon_definition_bind(long definition, byte[] model);
    static native int reckon_revision(long definition, int[] revision);
    static native int reckon_find(long definition, int sort, long group, byte[] text, long[] name);
    static native int reckon_list(long definition, int sort, long group, byte[] names, int capacity, int[] count);
    static native int reckon_name_text(long definition, long name, byte[] text, int capacity, int[] length);
    static native int reckon_get_input(long definition, long input, byte[] info);
    static native int reckon_find_value(long definition, long input, byte[] text, int[] position);
    static native int reckon_value_text(long definition, long input, int position, byte[] text, int capacity,
            int[] length);
    static native int reckon_get_param(long definition, long behavior, long param, byte[] value);
    static native int reckon_param_text(long definition, long behavior, long param, byte[] text, int capacity,
            int[] length);

    static native int reckon_brain_create(long definition, long bot, long seed, long[] brain);
    static native int reckon_brain_finish(long brain, long run, int outcome, long now, int[] wasRunning);
    static native int reckon_brain_stop_all(long brain, long now, byte[] stopped, int capacity, int[] count);
    static native int reckon_brain_reset(long brain, long now, byte[] stopped, int capacity, int[] count);
    static native int reckon_brain_despawn(long brain, long now, byte[] stopped, int capacity, int[] count);
    static native int reckon_brain_running(long brain, byte[] running, int capacity, int[] count);
    static native int reckon_brain_get(long brain, byte[] info);
    static native int reckon_brain_set_kind(long brain, long kind);
    static native int reckon_brain_trait(long brain, long input, double[] value);
    static native int reckon_brain_set_enabled(long brain, long set, int enabled);
    static native int reckon_brain_is_enabled(long brain, long set, int[] enabled);
    static native int reckon_brain_set_weight_scale(long brain, long behavior, float scale);
    static native int reckon_brain_set_priority(long brain, long behavior, long priority);
    static native int reckon_brain_set_exclusion(long brain, long first, long second, int excluded);
    static native int reckon_brain_set_exclusive(long brain, long priority, int exclusive);
    static native int reckon_brain_set_max_active(long brain, int count);
    static native int reckon_brain_clear_changes(long brain);
    static native int reckon_brain_save(long brain, long now, byte[] bytes, int capacity, int[] count);
    static native int reckon_brain_load(long brain, byte[] bytes, int count, long now, long away, int[] dropped);
    static native int reckon_brain_watch(long brain, int watched);
    static native int reckon_brain_explain(long brain, byte[] text, int capacity, int[] length);
    static native int reckon_brain_save_snapshot(long brain, byte[] file);
    static native int reckon_brain_set_squad(long brain, long squad);

    static native int reckon_senses_create(long definition, long[] senses);
    static native int reckon_clear(long sensesOrBatch);
    static native int reckon_senses_add_target(long senses, long group, long target);
    static native int reckon_senses_set(long senses, long input, double value);
    static native int reckon_senses_set_id(long senses, long input, long id, int hasId);
    static native int reckon_senses_add_claim(long senses, byte[] claim);
    static native int reckon_think(long senses, long brain, long now, long events);

    static native int reckon_batch_create(long definition, long[] batch);
    static native int reckon_think_many(long batch, long rows, long now, long events);
    static native int reckon_refusal_text(long batch, int position, byte[] text, int capacity, int[] length);

    static native int reckon_points(long sensesOrBatch, long group, long brains, int brainCount, long centers,
            int centersEach, long offsets, long ids, int capacity, long count);
    static native int reckon_positions_of(long ids, int count, long positions);
    static native int reckon_positions_of(long[] ids, int count, float[] positions);
    static native long reckon_position_id(float x, float y);

    static native int reckon_squad_create(long definition, long[] squad);
    static native int reckon_squad_order(long squad, long input, long target, double value, long duration);
    static native int reckon_squad_order_id(long squad, long input, long target, long id, int hasId, long duration);
    static native int reckon_squad_cancel(long squad, long input, long target, int hasTarget);
    static native int reckon_squad_settle(long squad, long now, int[] newLeases);
    static native int reckon_squad_leases(long squad, byte[] leases, int capacity, int[] count);

    static native int reckon_record_start(long definition, byte[] file);
    static native int reckon_record_stop(long definition);
    static native int reckon_record_watch(long definition, int watching);
    static native int reckon_label(long definition, long now, long id, byte[] name, byte[] team);
    static native int reckon_locate(long definition, long now, long[] ids, float[] positions, int count);
    static native int reckon_forget(long definition, long now, long id);
    static native int reckon_mark(long definition, long now, byte[] name, long bot, int hasBot, byte[] text);

    static native int reckon_link_open(long definition, byte[] options, int[] port);
    static native int reckon_link_update(long definition, long now);
    static native int reckon_link_close(long definition);
}
