"""Barriers, warp operations, locks, and launches that can never end."""

from support import PTX_HEAD, ToolTest

MODES = ["--functional", "", "--as-written"]
REGISTERS = ".reg .b32 %t, %a, %b, %c; .reg .b64 %out, %mine, %w; .reg .pred %p, %q;"

SPIN_LOCK = """
SPIN: atom.global.exch.b32 %a, [%out], 1; // <-
    setp.eq.u32 %p, %a, 1; @%p bra SPIN;
    ld.volatile.global.u32 %a, [%out+4]; add.u32 %a, %a, 1; st.volatile.global.u32 [%out+4], %a;
    membar.gl; atom.global.exch.b32 %a, [%out], 0;
"""


class KernelTest(ToolTest):
    """A body has %t (the thread's number in its block), %out and %mine (its element). `// <-` marks a line."""

    def run_body(self, body, options, count=64, status=0):
        self.text = (f"{PTX_HEAD}.entry test(.param .u64 out) {{\n{REGISTERS} .shared .u32 s[64];\n"
                     "mov.u32 %t, %tid.x; ld.param.u64 %out, [out]; mad.wide.u32 %mine, %t, 4, %out;\n"
                     f"{body}\nret;\n}}\n")
        return self.launch(self.write("test.ptx", self.text), f"--arg out=u32:{count}", options, status=status)

    def assert_output(self, body, options, expected):
        for mode in MODES:
            with self.subTest(mode=mode):
                self.assertEqual(self.run_body(body, f"{options} {mode}", len(expected)).buffers["out"], expected)

    def assert_finding(self, body, options, kind, *phrases):
        for mode in MODES:
            with self.subTest(mode=mode):
                run = self.run_body(body, f"{options} {mode}", status=1)
                line = next(n for n, text in enumerate(self.text.splitlines(), 1) if "// <-" in text)
                self.assertEqual(run.findings, [(kind, line)])
                for phrase in phrases:
                    self.assertIn(phrase, run.stats["findings"][0]["message"])


class Locks(KernelTest):
    def test_a_spin_lock_completes_with_independent_scheduling(self):
        self.assert_output(SPIN_LOCK, "--grid 3 --block 40", [0, 120])

    def test_a_spin_lock_deadlocks_on_a_reconvergence_stack(self):
        self.assert_finding(SPIN_LOCK, "--grid 1 --block 32 --gpu gtx480", "deadlock", "lanes 1-31", "lane 0")

    def test_a_lock_that_counts_its_attempts_completes(self):
        counting = "mov.u32 %c, 0;" + SPIN_LOCK.replace("setp.eq", "add.u32 %c, %c, 1; setp.eq")
        self.assert_output(counting + "setp.eq.u32 %p, %c, 0; @%p trap;", "--grid 1 --block 4", [0, 4])

    def test_lanes_pass_a_value_down_the_warp(self):
        # The last lane starts, so every lane waits for one that stands later in the warp.
        body = """
            mov.u32 %a, 0; setp.eq.u32 %p, %t, 31; @%p bra GO;
        WAIT: ld.volatile.global.u32 %a, [%mine+4]; setp.eq.u32 %p, %a, 0; @%p bra WAIT;
        GO: add.u32 %a, %a, 1; st.volatile.global.u32 [%mine], %a;"""
        self.assert_output(body, "--grid 1 --block 32", list(range(32, 0, -1)))

    def test_a_wait_on_a_plain_load_lets_the_writer_run(self):
        body = """
            setp.eq.u32 %p, %t, 1; @%p bra SET;
        WAIT: ld.global.u32 %a, [%out]; setp.eq.u32 %p, %a, 0; @%p bra WAIT;
            ret;
        SET: st.global.u32 [%out], 9;"""
        self.assert_output(body, "--grid 1 --block 2", [9])

    def test_a_load_sees_the_atomic_before_it(self):
        body = """st.global.u32 [%mine], 5; red.global.add.u32 [%mine], %t; ld.global.u32 %a, [%mine];
                  shl.b32 %a, %a, 1; st.global.u32 [%mine], %a;"""
        self.assert_output(body, "--grid 1 --block 64", [2 * (5 + t) for t in range(64)])

    def test_atomics_hand_out_each_ticket_once(self):
        body = """atom.global.add.u32 %a, [%out], 1; atom.global.add.u32 %b, [%out], 1;
                  mad.wide.u32 %w, %a, 4, %out; red.global.add.u32 [%w+4], 1;
                  mad.wide.u32 %w, %b, 4, %out; red.global.add.u32 [%w+4], 1;"""
        self.assert_output(body, "--grid 5 --block 50", [500] + [1] * 500)


class WarpOperations(KernelTest):
    def test_shuffles_meet_from_different_branches(self):
        body = """
            and.b32 %a, %t, 1; setp.eq.u32 %p, %a, 0; @%p bra EVEN;
            add.u32 %a, %t, 100; shfl.sync.bfly.b32 %b, %a, 1, 31, -1; bra DONE;
        EVEN: add.u32 %c, %t, 200; shfl.sync.bfly.b32 %b, %c, 1, 31, -1;
        DONE: st.global.u32 [%mine], %b;"""
        self.assert_output(body, "--grid 1 --block 32", [(t ^ 1) + (200 if t & 1 else 100) for t in range(32)])

    def test_a_ballot_does_not_wait_for_lanes_that_exit(self):
        body = """
            setp.ge.u32 %p, %t, 5; @%p bra LATE;
            vote.sync.ballot.b32 %a, !%p, -1; st.global.u32 [%mine], %a; ret;
        LATE: st.global.u32 [%mine], 7;"""
        self.assert_output(body, "--grid 1 --block 32", [31] * 5 + [7] * 27)

    def test_lanes_that_wait_for_lanes_at_a_barrier_deadlock(self):
        body = """
            setp.lt.u32 %p, %t, 16; @%p bra LOW;
            bar.sync 0; ret;
        LOW: bar.warp.sync -1; // <-"""
        self.assert_finding(body, "--grid 1 --block 32", "deadlock", "lanes 16-31")

    def test_lanes_rejoin_although_others_return_early(self):
        body = """
            setp.lt.u32 %p, %t, 16; @%p bra JOIN;
            setp.ge.u32 %p, %t, 24; @%p bra END;
            add.u32 %a, %t, 1;
        JOIN: activemask.b32 %a; st.global.u32 [%mine], %a;
        END:"""
        for gpu in ("h100", "gtx480"):
            self.assert_output(body, f"--grid 1 --block 32 --gpu {gpu}", [0xFFFFFF] * 24 + [0] * 8)


class Barriers(KernelTest):
    def test_a_barrier_waits_only_for_threads_that_live(self):
        body = """
            setp.ge.u32 %p, %t, 40; @%p ret;
            mov.u32 %b, s; mad.lo.u32 %a, %t, 4, %b; st.shared.u32 [%a], %t;
            bar.red.popc.u32 %c, 0, !%p;
            mad.lo.u32 %a, %t, -4, %b; ld.shared.u32 %a, [%a+156]; mad.lo.u32 %a, %c, 100, %a;
            st.global.u32 [%mine], %a;"""
        for gpu in ("h100", "g80"):
            self.assert_output(body, f"--grid 1 --block 128 --gpu {gpu}", [4039 - t for t in range(40)])

    def test_a_producer_arrives_and_a_consumer_waits(self):
        body = """
            setp.lt.u32 %p, %t, 32; @%p bra CONSUME;
            st.shared.u32 [s], 42; bar.arrive 3, 64; ret;
        CONSUME: bar.sync 3, 64; ld.shared.u32 %a, [s]; st.global.u32 [%mine], %a;"""
        self.assert_output(body, "--grid 1 --block 64", [42] * 32)

    def test_unaligned_barriers_meet_from_different_branches(self):
        body = """
            setp.eq.u32 %p, %t, 33; @%p bra WRITE;
            barrier.sync 0; ld.shared.u32 %a, [s]; st.global.u32 [%mine], %a; ret;
        WRITE: st.shared.u32 [s], 8; barrier.sync 0;"""
        self.assert_output(body, "--grid 1 --block 34", [8] * 33 + [0])

    def test_aligned_barriers_in_different_branches_are_a_fault(self):
        body = """
            setp.lt.u32 %p, %t, 8; @%p bra OTHER;
            bar.sync 0; ret; // <-
        OTHER: bar.sync 0;"""
        self.assert_finding(body, "--grid 1 --block 32", "barrier-divergence", "lanes 0-7", "lanes 8-31")

    def test_mismatched_named_barriers_deadlock(self):
        body = "shr.u32 %a, %t, 5;\nbar.sync %a, 64; // <-"
        self.assert_finding(body, "--grid 1 --block 64", "deadlock", "barrier 0", "barrier 1", "1 of the 2 warps")

    def test_a_count_that_is_no_multiple_of_32_is_a_fault(self):
        self.assert_finding("mov.u32 %a, 40;\nbar.sync 0, %a; // <-", "--grid 1 --block 64", "barrier-divergence", "40")


class Progress(KernelTest):
    def test_an_empty_endless_loop_is_a_deadlock(self):
        self.assert_finding("AGAIN: bra AGAIN; // <-", "--grid 3 --block 64", "deadlock", "6 warps")

    def test_an_endless_loop_through_a_barrier_with_a_cycling_counter_is_a_deadlock(self):
        body = "mov.u32 %a, 0;\nAGAIN: add.u32 %a, %a, 1; and.b32 %a, %a, 15; bar.sync 0; bra AGAIN; // <-"
        self.assert_finding(body, "--grid 1 --block 64", "deadlock")

    def test_a_barrier_across_more_blocks_than_fit_is_a_deadlock(self):
        body = """
            red.global.add.u32 [%out], 1;
        WAIT: ld.volatile.global.u32 %a, [%out]; // <-
            setp.lt.u32 %p, %a, 6400; @%p bra WAIT;"""
        self.assert_finding(body, "--grid 200 --block 32 --set sm_count=2", "deadlock", "64 blocks at once", "136 more")
        self.assert_output(body, "--grid 200 --block 32", [6400])

    def test_a_wait_for_a_long_computation_is_no_deadlock(self):
        body = """
            setp.lt.u32 %p, %t, 32; mov.u32 %a, 0; @%p bra WORK;
        WAIT: ld.volatile.shared.u32 %a, [s]; setp.ne.u32 %p, %a, 50000; @%p bra WAIT;
            st.global.u32 [%out], %a; ret;
        WORK: add.u32 %a, %a, 1; setp.lt.u32 %p, %a, 50000; @%p bra WORK;
            st.volatile.shared.u32 [s], %a;"""
        self.assert_output(body, "--grid 1 --block 64", [50000])

    def test_a_loop_that_only_changes_memory_is_no_deadlock(self):
        for space, address in (("global", "%out"), ("shared", "s")):
            body = f"""
                st.{space}.u32 [{address}], 0;
            AGAIN: red.{space}.add.u32 [{address}], 1; ld.{space}.u32 %a, [{address}];
                setp.lt.u32 %p, %a, 20000; mov.u32 %a, 0; @%p bra AGAIN;
                st.global.u32 [%out], 1;"""
            self.assert_output(body, "--grid 1 --block 1", [1])

    def test_a_wait_on_the_clock_ends(self):
        body = """
            mov.u32 %a, %clock;
        AGAIN: mov.u32 %b, %clock; sub.u32 %b, %b, %a; setp.lt.u32 %p, %b, 300000; mov.u32 %b, 0; @%p bra AGAIN;
            st.global.u32 [%out], 1;"""
        self.assert_output(body, "--grid 1 --block 1", [1])

    def test_the_instruction_limit_stops_a_loop_that_counts_for_ever(self):
        body = "mov.u64 %w, 0;\nAGAIN: add.u64 %w, %w, 1; setp.ne.u64 %p, %w, 0; @%p bra AGAIN; // <-"
        self.assert_finding(body, "--grid 2 --block 32 --max-instructions 100000", "limit", "100000")
