using System;
using System.Runtime.InteropServices;

namespace Reckon
{
    /// <summary>The functions of reckon.h, in its order. A bool is passed as its 32-bit flags are.</summary>
    internal static unsafe partial class Native
    {
        private const string Library = "reckon";
        private const CallingConvention Cdecl = CallingConvention.Cdecl;
        private const UnmanagedType Utf8 = (UnmanagedType)48; // LPUTF8Str

        internal static string StaticText(IntPtr text) => Marshal.PtrToStringAnsi(text) ?? "";

        /// <summary>For a call that has no object to hold a message.</summary>
        internal static void Check(Status status)
        {
            if (status != Status.Ok)
            {
                throw new ReckonException(status, StaticText(reckon_status_text(status)));
            }
        }

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr reckon_version();
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr reckon_status_text(Status status);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern uint reckon_message(ulong handle, byte* text, uint capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_destroy(ulong handle);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_definition_create(uint abiVersion, out ulong definition);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_load_file(ulong definition, [MarshalAs(Utf8)] string file);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_load_text(ulong definition, byte[] text, uint length,
            [MarshalAs(Utf8)] string file);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_definition_bind(ulong definition, [MarshalAs(Utf8)] string model);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_revision(ulong definition, out int revision);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_find(ulong definition, Sort sort, ulong group,
            [MarshalAs(Utf8)] string text, out ulong name);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_list(ulong definition, Sort sort, ulong group, ulong* names, uint capacity,
            uint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_name_text(ulong definition, ulong name, byte* text, uint capacity,
            uint* length);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_get_input(ulong definition, ulong input, InputInfo* info);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_find_value(ulong definition, ulong input, [MarshalAs(Utf8)] string text,
            out int position);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_value_text(ulong definition, ulong input, uint position, byte* text,
            uint capacity, uint* length);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_get_param(ulong definition, ulong behavior, ulong param, Param* value);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_param_text(ulong definition, ulong behavior, ulong param, byte* text,
            uint capacity, uint* length);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_brain_create(ulong definition, ulong bot, ulong seed, out ulong brain);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_brain_finish(ulong brain, ulong run, Outcome outcome, long now,
            out bool wasRunning);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_brain_stop_all(ulong brain, long now, Stop* stopped, uint capacity,
            uint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_brain_reset(ulong brain, long now, Stop* stopped, uint capacity,
            uint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_brain_despawn(ulong brain, long now, Stop* stopped, uint capacity,
            uint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_brain_running(ulong brain, Decision* running, uint capacity, uint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_brain_get(ulong brain, BrainInfo* info);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_brain_set_kind(ulong brain, ulong kind);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_brain_trait(ulong brain, ulong input, out double value);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_brain_set_enabled(ulong brain, ulong set, bool enabled);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_brain_is_enabled(ulong brain, ulong set, out bool enabled);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_brain_set_weight_scale(ulong brain, ulong behavior, float scale);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_brain_set_priority(ulong brain, ulong behavior, ulong priority);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_brain_set_exclusion(ulong brain, ulong first, ulong second, bool excluded);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_brain_set_exclusive(ulong brain, ulong priority, bool exclusive);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_brain_set_max_active(ulong brain, uint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_brain_clear_changes(ulong brain);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_brain_save(ulong brain, long now, byte* bytes, uint capacity, uint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_brain_load(ulong brain, byte[] bytes, uint count, long now, long away,
            out uint dropped);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_brain_watch(ulong brain, bool watched);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_brain_explain(ulong brain, byte* text, uint capacity, uint* length);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_brain_save_snapshot(ulong brain, [MarshalAs(Utf8)] string file);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_senses_create(ulong definition, out ulong senses);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_clear(ulong senses);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_senses_add_target(ulong senses, ulong group, ulong target);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_senses_set(ulong senses, ulong input, double value);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_senses_set_id(ulong senses, ulong input, ulong id, bool hasId);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_senses_add_claim(ulong senses, Claim* claim);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_think(ulong senses, ulong brain, long now, ref Events events);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_batch_create(ulong definition, out ulong batch);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_think_many(ulong batch, ref Rows rows, long now, ref Events events);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_refusal_text(ulong batch, uint position, byte* text, uint capacity,
            uint* length);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_points(ulong owner, ulong group, ulong* brains, uint brainCount,
            MapPosition* centers, uint centersEach, int* offsets, ulong* ids, uint capacity, uint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_positions_of(ulong* ids, uint count, MapPosition* positions);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ulong reckon_position_id(float x, float y);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_squad_create(ulong definition, out ulong squad);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_brain_set_squad(ulong brain, ulong squad);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_squad_order(ulong squad, ulong input, ulong target, double value,
            long duration);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_squad_order_id(ulong squad, ulong input, ulong target, ulong id,
            bool hasId, long duration);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_squad_cancel(ulong squad, ulong input, ulong target, bool hasTarget);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_squad_settle(ulong squad, long now, out int newLeases);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_squad_leases(ulong squad, Lease* leases, uint capacity, uint* count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_record_start(ulong definition, [MarshalAs(Utf8)] string file);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_record_stop(ulong definition);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_record_watch(ulong definition, bool watching);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_label(ulong definition, long now, ulong id, [MarshalAs(Utf8)] string? name,
            [MarshalAs(Utf8)] string? team);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_locate(ulong definition, long now, ulong* ids, MapPosition* positions,
            uint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_forget(ulong definition, long now, ulong id);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_mark(ulong definition, long now, [MarshalAs(Utf8)] string name, ulong bot,
            bool hasBot, [MarshalAs(Utf8)] string? text);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_link_open(ulong definition, LinkOptions* options, out int port);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_link_update(ulong definition, long now);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status reckon_link_close(ulong definition);
    }
}
