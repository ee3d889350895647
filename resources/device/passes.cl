// Ends each pass of a loop that has a barrier.
//
// If nothing stands between a last `if` and the loop's condition, and that has a call, LLVM may make two nested loops
// of the one. PoCL then takes the `if` for a loop's branch, which all work-items would share, and lets one work-item
// decide it for its group. A store that cannot be removed keeps the loop whole.
#ifdef POCL_DEVICE_ADDRESS_BITS
#define KPX_END_PASS ({ volatile int kpx_end = 0; })
#else
#define KPX_END_PASS (void)0
#endif
