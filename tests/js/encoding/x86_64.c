#include "asm/x86_64/encode.h"
#include "listing.h"

static void moves(void)
{
    EXPECT("", move, W64, RAX, RAX);
    EXPECT("mov eax, eax", move, W32, RAX, RAX);
    EXPECT("movq xmm1, r9", move, W64, XMM1, R9);
    EXPECT("movq r9, xmm1", move, W64, R9, XMM1);
    EXPECT("xor r8d, r8d", constant, R8, 0);
    EXPECT("mov ecx, 0xffffffff", constant, RCX, UINT32_MAX);
    EXPECT("movabs r11, 0x4000000000000000; movq xmm0, r11", constant, XMM0, (uint64_t)1 << 62);
    EXPECT("movsx eax, byte ptr [r13]", load, JS_ACCESS_INT8, RAX, js_at(R13, 0));
    EXPECT("movzx eax, word ptr [rsp + r12*2 - 0x80]", load, JS_ACCESS_UINT16, RAX,
           js_at_index(RSP, R12, 1, -128));
    EXPECT("movss xmm1, dword ptr [r12]; cvtss2sd xmm1, xmm1", load, JS_ACCESS_FLOAT32, XMM1,
           js_at(R12, 0));
    EXPECT("mov byte ptr [rax + 0x80], sil", store, JS_ACCESS_UINT8, js_at(RAX, 128), js_in(RSI));
    EXPECT("mov qword ptr [rbx + 8], 7", store, JS_ACCESS_64, js_at(RBX, 8), js_immediate(7));
    EXPECT("lea rdx, [rsp + 8]", address, RDX, js_at(RSP, 8));
    EXPECT("lea r10, [rip - 7]", label_address, R10, behind);
}

static void arithmetic(void)
{
    EXPECT("lea eax, [rcx + rdx]", integer, JS_INTEGER_ADD, W32, RAX, RCX, js_in(RDX));
    EXPECT("add rax, rcx", integer, JS_INTEGER_ADD, W64, RAX, RCX, js_in(RAX));
    EXPECT("sub ecx, -0x80", integer, JS_INTEGER_ADD, W32, RCX, RCX, js_immediate(128));
    EXPECT("lea eax, [rcx - 1]", integer, JS_INTEGER_SUBTRACT, W32, RAX, RCX, js_immediate(1));
    EXPECT("lea eax, [rcx + rcx*4]", integer, JS_INTEGER_MULTIPLY, W32, RAX, RCX, js_immediate(5));
    EXPECT("movzx eax, dil", integer, JS_INTEGER_AND, W64, RAX, RDI, js_immediate(255));
    EXPECT("mov eax, edi", integer, JS_INTEGER_AND, W64, RAX, RDI, js_immediate(UINT32_MAX));
    EXPECT("bts rax, 0x3f", integer, JS_INTEGER_OR, W64, RAX, RAX, js_immediate(INT64_MIN));
    EXPECT("sar edx, cl", integer, JS_INTEGER_SHIFT_RIGHT, W32, RDX, RDX, js_in(RCX));
    EXPECT("mov r11, rcx; mov ecx, esi; shl edx, cl; mov rcx, r11", integer, JS_INTEGER_SHIFT_LEFT,
           W32, RDX, RDX, js_in(RSI));
    EXPECT("movsxd rax, ecx; mov r11d, 0xcccccccd; imul r11, rax; sar r11, 0x23; shr eax, 0x1f; "
           "add eax, r11d",
           integer, JS_INTEGER_DIVIDE, W32, RAX, RCX, js_immediate(10));
    EXPECT("mov r11, rdx; cdq; idiv ecx; mov rdx, r11", integer, JS_INTEGER_DIVIDE, W32, RAX, RAX,
           js_in(RCX));
    EXPECT("add ecx, 1; jo 9", checked, JS_INTEGER_ADD, RCX, RCX, js_immediate(1), ahead);
    EXPECT("mulsd xmm0, xmm1", float, JS_FLOAT_MULTIPLY, XMM0, XMM1, XMM0);
    EXPECT("xorps xmm0, xmm0; cvtsi2sd xmm0, r8d", unary, JS_UNARY_INT32_TO_DOUBLE, XMM0, R8);
    EXPECT("xorps xmm0, xmm0; roundsd xmm0, xmm1, 9", unary, JS_UNARY_FLOOR, XMM0, XMM1);
    EXPECT("sqrtsd xmm1, xmm1", unary, JS_UNARY_SQUARE_ROOT, XMM1, XMM1);
    EXPECT("cvttsd2si rax, xmm0; cmp rax, 1; jo 0", double_to_int64, RAX, XMM0, behind);
}

static void jumps(void)
{
    EXPECT("xor eax, eax; cmp ecx, edx; setl al", set, JS_IF_LESS, W32, RAX, RCX, js_in(RDX));
    EXPECT("test rax, rax; jl 0", branch, JS_IF_LESS, W64, RAX, js_immediate(0), behind);
    EXPECT("test sil, 1; jne 0xa", branch, JS_IF_ANY_BIT, W64, RSI, js_immediate(1), ahead);
    EXPECT("ucomisd xmm1, xmm0; ja 0", branch, JS_IF_LESS, W64, XMM0, js_in(XMM1), behind);
    EXPECT("ucomisd xmm0, xmm1; jp 8; je 0", branch, JS_IF_EQUAL, W64, XMM0, js_in(XMM1), behind);
    EXPECT("test byte ptr [rbx + 0xe], 4; je 0", branch_on, JS_IF_NO_BIT, JS_ACCESS_64,
           js_at(RBX, 8), js_immediate((int64_t)4 << 48), behind);
    EXPECT("cmp qword ptr [rbx], r14; jne 0", branch_on, JS_IF_NOT_EQUAL, JS_ACCESS_64,
           js_at(RBX, 0), js_in(R14), behind);
    EXPECT("jmp 5", jump, ahead);
    EXPECT("sub rsp, 0x18", enter, 16);
    EXPECT("mov r11d, 0x1000; call r11", call, js_immediate(0x1000));
    EXPECT("call 0", call_label, behind);
    EXPECT("jmp rax", jump_to, js_in(RAX));
    EXPECT("ret", return );
    EXPECT("ud2", trap);
}

static void calls_make_the_shortest_instructions(void **unused)
{
    (void)unused;
    moves();
    arithmetic();
    jumps();
}

int main(void)
{
    return listing_main(CS_ARCH_X86, CS_MODE_64, calls_make_the_shortest_instructions);
}
