// The rates and latencies of L1, an SM's link, L2 and DRAM.
// case l1_stride_0: --kernel read4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=0 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=256
// case l1_stride_1: --kernel read4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=1 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=256
// case l1_stride_2: --kernel read4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=2 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=256
// case l1_stride_4: --kernel read4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=4 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=256
// case l1_stride_8: --kernel read4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=8 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=256
// case l1_stride_16: --kernel read4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=16 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=256
// case l1_stride_32: --kernel read4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=32 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=256
// case l1_stride_33: --kernel read4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=33 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=256
// case l1_stride_34: --kernel read4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=34 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=256
// case l1_stride_36: --kernel read4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=36 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=256
// case l1_stride_40: --kernel read4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=40 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=256
// case l1_stride_64: --kernel read4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=64 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=256
// case l1_stride_65: --kernel read4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=65 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=256
// case l1_stride_256: --kernel read4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=256 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=256
// case l1_stride_1000: --kernel read4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=1000 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=256
// case l1_stride_1025: --kernel read4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=1025 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=256
// case l1_groups_of_16_at_32: --kernel read4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=16 --arg stride=32 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=256
// case l1_groups_of_16_at_48: --kernel read4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=16 --arg stride=48 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=256
// case l1_groups_of_8_at_32: --kernel read4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=8 --arg stride=32 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=256
// case l1_groups_of_8_at_40: --kernel read4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=8 --arg stride=40 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=256
// case l1_groups_of_4_at_32: --kernel read4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=4 --arg stride=32 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=256
// case l1_groups_of_4_at_36: --kernel read4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=4 --arg stride=36 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=256
// case l1_groups_of_2_at_32: --kernel read4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=2 --arg stride=32 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=256
// case l1_groups_of_16_at_512: --kernel read4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=16 --arg stride=512 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=256
// case l1_groups_of_8_at_1032: --kernel read4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=8 --arg stride=1032 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=256
// case l1_8_bytes_stride_0: --kernel read8 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=0 --arg warp_step=0 --arg step=0 --arg mask=32767 --arg rounds=256
// case l1_8_bytes_stride_1: --kernel read8 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=1 --arg warp_step=0 --arg step=0 --arg mask=32767 --arg rounds=256
// case l1_8_bytes_stride_2: --kernel read8 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=2 --arg warp_step=0 --arg step=0 --arg mask=32767 --arg rounds=256
// case l1_8_bytes_stride_8: --kernel read8 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=8 --arg warp_step=0 --arg step=0 --arg mask=32767 --arg rounds=256
// case l1_8_bytes_stride_9: --kernel read8 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=9 --arg warp_step=0 --arg step=0 --arg mask=32767 --arg rounds=256
// case l1_16_bytes_stride_0: --kernel read16 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=0 --arg warp_step=0 --arg step=0 --arg mask=16383 --arg rounds=256
// case l1_16_bytes_stride_1: --kernel read16 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=1 --arg warp_step=0 --arg step=0 --arg mask=16383 --arg rounds=256
// case l1_16_bytes_stride_2: --kernel read16 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=2 --arg warp_step=0 --arg step=0 --arg mask=16383 --arg rounds=256
// case l1_16_bytes_stride_8: --kernel read16 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=8 --arg warp_step=0 --arg step=0 --arg mask=16383 --arg rounds=256
// case l1_16_bytes_stride_9: --kernel read16 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=9 --arg warp_step=0 --arg step=0 --arg mask=16383 --arg rounds=256
// case l1_latency_stride_1: --kernel chase --grid 1 --block 32 --arg data=u32:65536 --arg group=1 --arg stride=1 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=500
// case l1_latency_stride_8: --kernel chase --grid 1 --block 32 --arg data=u32:65536 --arg group=1 --arg stride=8 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=500
// case l1_latency_stride_32: --kernel chase --grid 1 --block 32 --arg data=u32:65536 --arg group=1 --arg stride=32 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=500
// case l1_latency_stride_33: --kernel chase --grid 1 --block 32 --arg data=u32:65536 --arg group=1 --arg stride=33 --arg warp_step=0 --arg step=0 --arg mask=65535 --arg rounds=500
// case l1_capacity_128k: --kernel sweep --grid 1 --block 1024 --arg data=u32:32768 --arg count=32768 --arg rounds=20
// case l1_capacity_192k: --kernel sweep --grid 1 --block 1024 --arg data=u32:49152 --arg count=49152 --arg rounds=20
// case l1_capacity_224k: --kernel sweep --grid 1 --block 1024 --arg data=u32:57344 --arg count=57344 --arg rounds=20
// case l1_capacity_256k: --kernel sweep --grid 1 --block 1024 --arg data=u32:65536 --arg count=65536 --arg rounds=20
// case l1_hits_beside_misses: --kernel hits_beside_misses --grid 1 --block 160 --arg data=u32:4194304 --arg rounds=2000
// case l2_read_lines_one_sm: --kernel read4_l2 --grid 1 --block 1024 --arg data=u32:65536:randint=1,4000000000 --arg group=32 --arg stride=0 --arg warp_step=32 --arg step=1024 --arg mask=65535 --arg rounds=512
// case l2_read_lines_all_sms: --kernel read4_l2 --grid 132 --block 1024 --arg data=u32:524288:randint=1,4000000000 --arg group=32 --arg stride=0 --arg warp_step=32 --arg step=32992 --arg mask=524287 --arg rounds=128
// case l2_write_lines_one_sm: --kernel write4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=32 --arg stride=0 --arg warp_step=32 --arg step=1024 --arg mask=65535 --arg rounds=256
// case l2_write_lines_all_sms: --kernel write4 --grid 132 --block 1024 --arg data=u32:524288 --arg group=32 --arg stride=0 --arg warp_step=32 --arg step=32992 --arg mask=524287 --arg rounds=64
// case l2_read_stride_2_one_sm: --kernel read4_l2 --grid 1 --block 1024 --arg data=u32:65536:randint=1,4000000000 --arg group=1 --arg stride=2 --arg warp_step=64 --arg step=2048 --arg mask=65535 --arg rounds=512
// case l2_read_stride_2_all_sms: --kernel read4_l2 --grid 132 --block 1024 --arg data=u32:524288:randint=1,4000000000 --arg group=1 --arg stride=2 --arg warp_step=64 --arg step=65984 --arg mask=524287 --arg rounds=128
// case l2_write_stride_2_one_sm: --kernel write4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=2 --arg warp_step=64 --arg step=2048 --arg mask=65535 --arg rounds=256
// case l2_write_stride_2_all_sms: --kernel write4 --grid 132 --block 1024 --arg data=u32:524288 --arg group=1 --arg stride=2 --arg warp_step=64 --arg step=65984 --arg mask=524287 --arg rounds=64
// case l2_read_stride_8_one_sm: --kernel read4_l2 --grid 1 --block 1024 --arg data=u32:65536:randint=1,4000000000 --arg group=1 --arg stride=8 --arg warp_step=256 --arg step=8192 --arg mask=65535 --arg rounds=128
// case l2_read_stride_8_all_sms: --kernel read4_l2 --grid 132 --block 1024 --arg data=u32:524288:randint=1,4000000000 --arg group=1 --arg stride=8 --arg warp_step=256 --arg step=263936 --arg mask=524287 --arg rounds=32
// case l2_write_stride_8_one_sm: --kernel write4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=8 --arg warp_step=256 --arg step=8192 --arg mask=65535 --arg rounds=64
// case l2_write_stride_8_all_sms: --kernel write4 --grid 132 --block 1024 --arg data=u32:524288 --arg group=1 --arg stride=8 --arg warp_step=256 --arg step=263936 --arg mask=524287 --arg rounds=16
// case l2_read_stride_32_one_sm: --kernel read4_l2 --grid 1 --block 1024 --arg data=u32:65536:randint=1,4000000000 --arg group=1 --arg stride=32 --arg warp_step=1024 --arg step=32768 --arg mask=65535 --arg rounds=128
// case l2_read_stride_32_all_sms: --kernel read4_l2 --grid 132 --block 1024 --arg data=u32:524288:randint=1,4000000000 --arg group=1 --arg stride=32 --arg warp_step=1024 --arg step=1055744 --arg mask=524287 --arg rounds=32
// case l2_write_stride_32_one_sm: --kernel write4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=32 --arg warp_step=1024 --arg step=32768 --arg mask=65535 --arg rounds=64
// case l2_write_stride_32_all_sms: --kernel write4 --grid 132 --block 1024 --arg data=u32:524288 --arg group=1 --arg stride=32 --arg warp_step=1024 --arg step=1055744 --arg mask=524287 --arg rounds=16
// case l2_read_sectors_one_sm: --kernel read4_l2 --grid 1 --block 1024 --arg data=u32:65536:randint=1,4000000000 --arg group=8 --arg stride=32 --arg warp_step=128 --arg step=4096 --arg mask=65535 --arg rounds=128
// case l2_read_sectors_all_sms: --kernel read4_l2 --grid 132 --block 1024 --arg data=u32:524288:randint=1,4000000000 --arg group=8 --arg stride=32 --arg warp_step=128 --arg step=131968 --arg mask=524287 --arg rounds=32
// case l2_write_sectors_one_sm: --kernel write4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=8 --arg stride=32 --arg warp_step=128 --arg step=4096 --arg mask=65535 --arg rounds=64
// case l2_write_sectors_all_sms: --kernel write4 --grid 132 --block 1024 --arg data=u32:524288 --arg group=8 --arg stride=32 --arg warp_step=128 --arg step=131968 --arg mask=524287 --arg rounds=16
// case l2_read_stride_1024_one_sm: --kernel read4_l2 --grid 1 --block 1024 --arg data=u32:65536:randint=1,4000000000 --arg group=1 --arg stride=1024 --arg warp_step=33 --arg step=1056 --arg mask=65535 --arg rounds=128
// case l2_read_stride_1024_all_sms: --kernel read4_l2 --grid 132 --block 1024 --arg data=u32:524288:randint=1,4000000000 --arg group=1 --arg stride=1024 --arg warp_step=33 --arg step=34023 --arg mask=524287 --arg rounds=32
// case l2_write_stride_1024_one_sm: --kernel write4 --grid 1 --block 1024 --arg data=u32:65536 --arg group=1 --arg stride=1024 --arg warp_step=33 --arg step=1056 --arg mask=65535 --arg rounds=64
// case l2_write_stride_1024_all_sms: --kernel write4 --grid 132 --block 1024 --arg data=u32:524288 --arg group=1 --arg stride=1024 --arg warp_step=33 --arg step=34023 --arg mask=524287 --arg rounds=16
// case l2_read_wide_1_sms: --kernel read16_l2 --grid 1 --block 1024 --arg data=u32:131072:randint=1,4000000000 --arg group=32 --arg stride=0 --arg warp_step=32 --arg step=32992 --arg mask=32767 --arg rounds=256
// case l2_write_wide_1_sms: --kernel write16 --grid 1 --block 1024 --arg data=u32:524288 --arg group=32 --arg stride=0 --arg warp_step=32 --arg step=32992 --arg mask=131071 --arg rounds=32
// case l2_read_wide_16_sms: --kernel read16_l2 --grid 16 --block 1024 --arg data=u32:524288:randint=1,4000000000 --arg group=32 --arg stride=0 --arg warp_step=32 --arg step=32992 --arg mask=131071 --arg rounds=64
// case l2_write_wide_16_sms: --kernel write16 --grid 16 --block 1024 --arg data=u32:524288 --arg group=32 --arg stride=0 --arg warp_step=32 --arg step=32992 --arg mask=131071 --arg rounds=32
// case l2_read_wide_66_sms: --kernel read16_l2 --grid 66 --block 1024 --arg data=u32:524288:randint=1,4000000000 --arg group=32 --arg stride=0 --arg warp_step=32 --arg step=32992 --arg mask=131071 --arg rounds=64
// case l2_write_wide_66_sms: --kernel write16 --grid 66 --block 1024 --arg data=u32:524288 --arg group=32 --arg stride=0 --arg warp_step=32 --arg step=32992 --arg mask=131071 --arg rounds=32
// case l2_read_wide_132_sms: --kernel read16_l2 --grid 132 --block 1024 --arg data=u32:524288:randint=1,4000000000 --arg group=32 --arg stride=0 --arg warp_step=32 --arg step=32992 --arg mask=131071 --arg rounds=64
// case l2_write_wide_132_sms: --kernel write16 --grid 132 --block 1024 --arg data=u32:524288 --arg group=32 --arg stride=0 --arg warp_step=32 --arg step=32992 --arg mask=131071 --arg rounds=32
// case l2_read_one_line: --kernel read4_l2 --grid 132 --block 1024 --arg data=u32:262144:randint=1,4000000000 --arg group=32 --arg stride=0 --arg warp_step=0 --arg step=0 --arg mask=262143 --arg rounds=16
// case l2_write_one_line: --kernel write4 --grid 132 --block 1024 --arg data=u32:262144 --arg group=32 --arg stride=0 --arg warp_step=0 --arg step=0 --arg mask=262143 --arg rounds=4
// case l2_write_one_word: --kernel write4 --grid 132 --block 1024 --arg data=u32:262144 --arg group=1 --arg stride=0 --arg warp_step=0 --arg step=0 --arg mask=262143 --arg rounds=4
// case l2_latency_stride_1: --kernel chase_l2 --grid 1 --block 32 --arg data=u32:262144 --arg group=1 --arg stride=1 --arg warp_step=0 --arg step=0 --arg mask=262143 --arg rounds=200
// case l2_latency_stride_8: --kernel chase_l2 --grid 1 --block 32 --arg data=u32:262144 --arg group=1 --arg stride=8 --arg warp_step=0 --arg step=0 --arg mask=262143 --arg rounds=200
// case l2_latency_stride_32: --kernel chase_l2 --grid 1 --block 32 --arg data=u32:262144 --arg group=1 --arg stride=32 --arg warp_step=0 --arg step=0 --arg mask=262143 --arg rounds=200
// case dram_wide_one_sm: --kernel read16 --grid 1 --block 1024 --arg data=u32:1048576 --arg group=32 --arg stride=0 --arg warp_step=32 --arg step=1024 --arg mask=262143 --arg rounds=256
// case dram_lines_one_sm: --kernel read4 --grid 1 --block 1024 --arg data=u32:524288 --arg group=32 --arg stride=0 --arg warp_step=32 --arg step=1024 --arg mask=524287 --arg rounds=512
// case dram_scattered_one_sm: --kernel read4 --grid 1 --block 1024 --arg data=u32:2097152 --arg group=1 --arg stride=32 --arg warp_step=1024 --arg step=32768 --arg mask=2097151 --arg rounds=64
// case dram_loaded_by_1_warps: --kernel chase --grid 132 --block 32 --arg data=u32:8388608 --arg group=32 --arg stride=0 --arg warp_step=32 --arg step=4224 --arg mask=8388607 --arg rounds=48
// case dram_loaded_by_4_warps: --kernel chase --grid 132 --block 128 --arg data=u32:8388608 --arg group=32 --arg stride=0 --arg warp_step=32 --arg step=16896 --arg mask=8388607 --arg rounds=48
// case dram_loaded_by_16_warps: --kernel chase --grid 132 --block 512 --arg data=u32:8388608 --arg group=32 --arg stride=0 --arg warp_step=32 --arg step=67584 --arg mask=8388607 --arg rounds=48
// case dram_loaded_by_32_warps: --kernel chase --grid 132 --block 1024 --arg data=u32:8388608 --arg group=32 --arg stride=0 --arg warp_step=32 --arg step=135168 --arg mask=8388607 --arg rounds=48
// case dram_loaded_by_64_warps: --kernel chase --grid 264 --block 1024 --arg data=u32:16777216 --arg group=32 --arg stride=0 --arg warp_step=32 --arg step=270336 --arg mask=16777215 --arg rounds=48
// case dram_loaded_by_scattered: --kernel chase --grid 132 --block 256 --arg data=u32:33554432 --arg group=1 --arg stride=32 --arg warp_step=1024 --arg step=1081344 --arg mask=33554431 --arg rounds=16
// case dram_latency_step_32: --kernel chase --grid 1 --block 1 --arg data=u32:8388608 --arg group=1 --arg stride=0 --arg warp_step=0 --arg step=8 --arg mask=8388607 --arg rounds=256
// case dram_latency_step_64: --kernel chase --grid 1 --block 1 --arg data=u32:8388608 --arg group=1 --arg stride=0 --arg warp_step=0 --arg step=16 --arg mask=8388607 --arg rounds=256
// case dram_latency_step_128: --kernel chase --grid 1 --block 1 --arg data=u32:8388608 --arg group=1 --arg stride=0 --arg warp_step=0 --arg step=32 --arg mask=8388607 --arg rounds=256
// case dram_latency_step_4k: --kernel chase --grid 1 --block 1 --arg data=u32:8388608 --arg group=1 --arg stride=0 --arg warp_step=0 --arg step=1056 --arg mask=8388607 --arg rounds=256
// case dram_latency_step_64k: --kernel chase --grid 1 --block 1 --arg data=u32:8388608 --arg group=1 --arg stride=0 --arg warp_step=0 --arg step=16416 --arg mask=8388607 --arg rounds=256
// case dram_latency_step_2m: --kernel chase --grid 1 --block 1 --arg data=u32:67108864 --arg group=1 --arg stride=0 --arg warp_step=0 --arg step=524320 --arg mask=67108863 --arg rounds=128
// case write_8m: --kernel fill --grid 1056 --block 256 --arg data=u32:2097152:none --arg count=524288
// case read_twice_8m: --kernel read_twice --grid 1056 --block 256 --arg data=u32:2097152 --arg count=524288
// case write_16m: --kernel fill --grid 1056 --block 256 --arg data=u32:4194304:none --arg count=1048576
// case read_twice_16m: --kernel read_twice --grid 1056 --block 256 --arg data=u32:4194304 --arg count=1048576
// case write_24m: --kernel fill --grid 1056 --block 256 --arg data=u32:6291456:none --arg count=1572864
// case read_twice_24m: --kernel read_twice --grid 1056 --block 256 --arg data=u32:6291456 --arg count=1572864
// case write_32m: --kernel fill --grid 1056 --block 256 --arg data=u32:8388608:none --arg count=2097152
// case read_twice_32m: --kernel read_twice --grid 1056 --block 256 --arg data=u32:8388608 --arg count=2097152
// case write_48m: --kernel fill --grid 1056 --block 256 --arg data=u32:12582912:none --arg count=3145728
// case read_twice_48m: --kernel read_twice --grid 1056 --block 256 --arg data=u32:12582912 --arg count=3145728
// case write_96m: --kernel fill --grid 1056 --block 256 --arg data=u32:25165824:none --arg count=6291456
// case read_twice_96m: --kernel read_twice --grid 1056 --block 256 --arg data=u32:25165824 --arg count=6291456
// case write_halves_4m: --kernel fill_halves --grid 1056 --block 256 --arg data=u32:1048576:none --arg count=524288
// case write_halves_8m: --kernel fill_halves --grid 1056 --block 256 --arg data=u32:2097152:none --arg count=1048576
// case write_halves_16m: --kernel fill_halves --grid 1056 --block 256 --arg data=u32:4194304:none --arg count=2097152
// case write_halves_32m: --kernel fill_halves --grid 1056 --block 256 --arg data=u32:8388608:none --arg count=4194304
// case copy_4m: --kernel copy --grid 1056 --block 256 --arg out=u32:1048576:none --arg data=u32:1048576 --arg count=262144
// case copy_16m: --kernel copy --grid 1056 --block 256 --arg out=u32:4194304:none --arg data=u32:4194304 --arg count=1048576
// case copy_48m: --kernel copy --grid 1056 --block 256 --arg out=u32:12582912:none --arg data=u32:12582912 --arg count=3145728
// case random_1_words_in_32m: --kernel read_random --grid 1056 --block 256 --arg data=u32:8388608 --arg group=1 --arg mask=8388607 --arg rounds=2
// case random_1_words_in_256m: --kernel read_random --grid 1056 --block 256 --arg data=u32:67108864 --arg group=1 --arg mask=67108863 --arg rounds=2
// case random_16_words_in_32m: --kernel read_random --grid 1056 --block 256 --arg data=u32:8388608 --arg group=16 --arg mask=8388607 --arg rounds=16
// case random_16_words_in_256m: --kernel read_random --grid 1056 --block 256 --arg data=u32:67108864 --arg group=16 --arg mask=67108863 --arg rounds=16
// case random_32_words_in_32m: --kernel read_random --grid 1056 --block 256 --arg data=u32:8388608 --arg group=32 --arg mask=8388607 --arg rounds=16
// case random_32_words_in_256m: --kernel read_random --grid 1056 --block 256 --arg data=u32:67108864 --arg group=32 --arg mask=67108863 --arg rounds=16
// case local_array_on_1: --kernel local_array --grid 1 --block 32 --arg data=u32:1024 --arg rounds=200
// case local_array_on_132: --kernel local_array --grid 132 --block 1024 --arg data=u32:1024 --arg rounds=50

// Lanes come in groups of neighbours; the groups lie `stride` elements apart.
#define WALK(name, type, body)                                                                              \
    __global__ void name(type* data, unsigned group, unsigned stride, unsigned warp_step, unsigned step,    \
                         unsigned mask, int rounds)                                                         \
    {                                                                                                       \
        unsigned lane = threadIdx.x % 32, warp = (blockIdx.x * blockDim.x + threadIdx.x) / 32, sum = 0;     \
        unsigned at = warp * warp_step + lane / group * stride + lane % group;                              \
        _Pragma("unroll 8")                                                                                 \
        for (int r = 0; r < rounds; r++, at += step) {                                                      \
            type* p = data + (at & mask);                                                                   \
            body;                                                                                           \
        }                                                                                                   \
        if (sum == 1)                                                                                       \
            *(unsigned*)data = sum;                                                                         \
    }

WALK(read4, unsigned, sum += *p)
WALK(read8, uint2, uint2 v = *p; sum += v.x + v.y)
WALK(read16, uint4, uint4 v = *p; sum += v.x + v.y + v.z + v.w)
WALK(read4_l2, unsigned, sum += __ldcg(p))
WALK(read16_l2, uint4, uint4 v = __ldcg(p); sum += v.x + v.y + v.z + v.w)
WALK(chase, unsigned, sum = *p; at += sum)
WALK(chase_l2, unsigned, sum = __ldcg(p); at += sum)
WALK(write4, unsigned, *p = 0)
WALK(write16, uint4, *p = make_uint4(0, 0, 0, 0))

__global__ void sweep(unsigned* data, int count, int rounds)
{
    unsigned sum = 0;
    for (int r = 0; r < rounds; r++) {
        for (int i = threadIdx.x; i < count; i += 1024)
            sum += data[i];
        __syncthreads();
    }
    if (sum)
        *data = sum;
}

// The first warp hits in L1; the others miss for about as long as that takes if it is not held up.
__global__ void hits_beside_misses(unsigned* data, int rounds)
{
    unsigned warp = threadIdx.x / 32, at = warp << 19, step = warp ? 1056 : 0;
#pragma unroll 1
    for (int r = warp ? rounds / 12 : rounds; r > 0; r--)
        at += data[at] + step;
    if (at == 1)
        *data = at;
}

#define FOR_GRID(i, count) for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)

__global__ void fill(uint4* data, int count)
{
    FOR_GRID(i, count) data[i] = make_uint4(i, 1, 2, 3);
}

__global__ void fill_halves(unsigned* data, int count)
{
    FOR_GRID(i, count) data[2 * i] = i;
}

__global__ void copy(uint4* out, const uint4* data, int count)
{
    FOR_GRID(i, count) out[i] = data[i];
}

// The second pass is shifted, so that other SMs read each line.
__global__ void read_twice(uint4* data, int count)
{
    unsigned sum = 0;
    for (int shift = 0; shift < 2; shift++)
        FOR_GRID(i, count) {
            uint4 v = data[i ^ shift * 5376];
            sum += v.x + v.y + v.z + v.w;
        }
    if (sum)
        data->x = sum;
}

__global__ void read_random(unsigned* data, unsigned group, unsigned mask, int rounds)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x, h = i / group, sum = 0;
    for (int r = 0; r < rounds; r++) {
        h = (h + 1) * 2654435761u;
        h = (h ^ h >> 15) * 2246822519u;
        h ^= h >> 13;
        sum += data[(h * group + i % group) & mask];
    }
    if (sum)
        *data = sum;
}

__global__ void local_array(unsigned* data, int rounds)
{
    unsigned words[16], at = data[threadIdx.x];
    for (int i = 0; i < 16; i++)
        words[i] = at + i + 1;
#pragma unroll 1
    for (int r = 0; r < rounds; r++)
        at = words[at % 16]++;
    if (at == ~0u)
        *data = at;
}
