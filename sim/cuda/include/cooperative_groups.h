/* Cooperative groups for the host, which sees only the signatures of device functions. */
#pragma once

namespace cooperative_groups {
struct thread_group {};
struct thread_block : thread_group {};
struct grid_group : thread_group {};
struct coalesced_group : thread_group {};
template <unsigned Threads, class Parent = void> struct thread_block_tile : coalesced_group {};
}
